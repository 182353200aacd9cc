"""Trees from CoNLL-U files."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from pdevdb.reading.faults import LoadError, unreadable
from pdevdb.reading.text import text_lines
from pdevdb.text.tree import Token, Tree

_REMEDY = "Mend that line; the format is described at universaldependencies.org/format.html."


def read_conllu(path: Path, encoding: str | None = None) -> Iterator[Tree]:
    """One tree for each sentence, streamed. Empty nodes (`3.1`) and multiword tokens (`1-2`) are not words."""
    for blank, lines in groupby(enumerate(text_lines(path, encoding), 1), key=lambda line: not line[1].strip()):
        rows = [(number, line.split("\t")) for number, line in lines if not line.startswith("#")]
        if rows and not blank:
            yield _sentence(path, rows)


def _sentence(path: Path, rows: list[tuple[int, list[str]]]) -> Tree:
    def fault(line: int, cause: str) -> LoadError:
        return unreadable(str(path), cause, _REMEDY, line)

    text, tokens, lines = "", list[Token](), []
    surface, written_to, cursor, surface_end = "", 0, 0, 0
    for line, cells in rows:
        if len(cells) != 10:
            raise fault(line, f"a word needs 10 fields with tabs between them, and this has {len(cells)}")
        number, form, lemma, pos, tag, features, head, relation, _, misc = cells
        if "." in number:
            continue
        first, dash, last = number.partition("-")
        if first != str(len(tokens) + 1) or (dash and not last.isdecimal()):
            raise fault(line, f"word {len(tokens) + 1} should come next, but the id is {number!r}")
        if int(first) > written_to:
            surface, written_to = form, int(last or first)
            cursor, surface_end = len(text), len(text) + len(form)
            text += form if "SpaceAfter=No" in misc else form + " "
        if dash:
            continue
        if not head.isdecimal():
            raise fault(line, f"the head must be a word's number, or 0, and is {head!r}")
        # A word that is not spelt out in its multiword token (de + el in del) takes the whole token's place.
        if text.startswith(form, cursor, surface_end):
            start, end = cursor, cursor + len(form)
            cursor = end
        else:
            start, end = surface_end - len(surface), surface_end
        lemma = form if lemma == "_" else lemma
        tokens.append(Token(form, lemma.lower(), pos, tag, features, int(head) - 1, relation, start, end, misc))
        lines.append(line)
    for line, token in zip(lines, tokens, strict=True):
        if token.head >= len(tokens):
            raise fault(line, f"the head is word {token.head + 1}, but the sentence has {len(tokens)} words")
    tree = Tree(text.rstrip(), tuple(tokens))
    reached = [-1]
    for word in reached:
        reached.extend(tree.children(word))
    if len(reached) <= len(tokens):
        stray = min(set(range(len(tokens))) - set(reached))
        raise fault(lines[stray], "the heads above this word form a circle and never reach 0")
    return tree
