"""Trees from CoNLL-U files, as universaldependencies.org/format.html specifies them."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from pdevdb.reading.faults import LoadError, unreadable
from pdevdb.reading.text import text_lines
from pdevdb.text.tree import Token, Tree
from pdevdb.text.universal import to_universal

NumberedLine = tuple[int, str]

_REMEDY = "Mend that line; the format is described at universaldependencies.org/format.html."
_COLUMNS = ["ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC"]
_COLUMNS_COMMENT = "# global.columns ="  # CoNLL-U Plus names its columns in its first line.
_PENN_CLASSES = {"VB": "VERB", "VV": "VERB", "NN": "NOUN", "JJ": "ADJ", "RB": "ADV", "PR": "PRON", "IN": "ADP"}


class _Row(NamedTuple):
    line: int
    id: str
    form: str
    lemma: str
    pos: str
    tag: str
    features: str
    head: str
    relation: str
    enhanced: str
    misc: str


def is_conllu(path: Path) -> bool:
    return path.name.lower().removesuffix(".gz").endswith((".conllu", ".conll", ".conllup"))


def read_conllu(path: Path, encoding: str | None = None) -> Iterator[Tree]:
    """Yield one tree for each sentence, streamed."""
    for lines, columns in sentence_lines(path, encoding):
        yield tree_of(path, lines, columns)


def sentence_lines(path: Path, encoding: str | None) -> Iterator[tuple[list[NumberedLine], list[str]]]:
    """Yield each sentence's lines without its comments, and the names of the file's columns."""
    columns = _COLUMNS
    numbered = enumerate(text_lines(path, encoding), 1)
    for is_blank, group in groupby(numbered, key=lambda line: not line[1].strip()):
        lines = []
        for number, line in () if is_blank else group:
            if line.startswith(_COLUMNS_COMMENT):
                columns = line.removeprefix(_COLUMNS_COMMENT).split()
            elif not line.startswith("#"):
                lines.append((number, line))
        if lines:
            yield lines, columns


def tree_of(path: Path, lines: list[NumberedLine], columns: list[str]) -> Tree:
    """Return a sentence's tree. Empty nodes (`3.1`) and multiword tokens (`1-2`) are not words."""
    rows = [_row(path, number, line, columns) for number, line in lines]
    text, words = _spell_out(path, (row for row in rows if "." not in row.id))
    tokens = [_token(path, row, start, end, len(words)) for row, start, end in words]
    stray = _outside_the_tree(Tree(text, tuple(tokens)))
    if stray:
        raise _fault(path, words[min(stray)][0].line, "the heads above this word form a circle and never reach 0")
    return Tree(text, to_universal(tokens))


def _fault(path: Path, line: int, cause: str) -> LoadError:
    return unreadable(str(path), cause, _REMEDY, line)


def _row(path: Path, number: int, line: str, columns: list[str]) -> _Row:
    cells = line.split("\t")
    if len(cells) != len(columns):
        cause = f"a word needs {len(columns)} fields with tabs between them, and this has {len(cells)}"
        raise _fault(path, number, cause)
    named = dict(zip(columns, cells, strict=True))
    return _Row(number, *(named.get(name) or "_" for name in _COLUMNS))


def _spell_out(path: Path, rows: Iterable[_Row]) -> tuple[str, list[tuple[_Row, int, int]]]:
    """Return the sentence's text, and each word with its offsets in it."""
    text = ""
    words: list[tuple[_Row, int, int]] = []
    last_written = 0  # the number of the last word of the token that was last added to the text
    token_start = token_end = cursor = 0
    for row in rows:
        first, dash, last = row.id.partition("-")
        if first != str(len(words) + 1) or (dash and not last.isdecimal()):
            raise _fault(path, row.line, f"word {len(words) + 1} should come next, but the id is {row.id!r}")
        if int(first) > last_written:
            last_written = int(last or first)
            token_start = cursor = len(text)
            token_end = token_start + len(row.form)
            text += row.form if "SpaceAfter=No" in row.misc else row.form + " "
        if dash:
            continue
        if text.startswith(row.form, cursor, token_end):
            words.append((row, cursor, cursor + len(row.form)))
            cursor += len(row.form)
        else:  # A word that its multiword token does not spell out (de + el in del) takes the whole token's place.
            words.append((row, token_start, token_end))
    return text.rstrip(), words


def _token(path: Path, row: _Row, start: int, end: int, n_words: int) -> Token:
    """Return the word. Any field but its id may be `_`; without a head, it is a root."""
    if row.head != "_" and not row.head.isdecimal():
        raise _fault(path, row.line, f"the head must be a word's number, 0 or _, and is {row.head!r}")
    head = 0 if row.head == "_" else int(row.head)
    if head > n_words:
        raise _fault(path, row.line, f"the head is word {head}, but the sentence has {n_words} words")
    has_lemma = row.lemma != "_"
    return Token(
        form=row.form,
        lemma=(row.lemma if has_lemma else row.form).lower(),
        pos=_part_of_speech(row),
        tag=row.tag,
        features=row.features,
        head=head - 1,
        relation="_" if row.head == "_" else row.relation,
        start=start,
        end=end,
        misc=row.misc,
        has_lemma=has_lemma,
    )


def _part_of_speech(row: _Row) -> str:
    """Return the universal tag. Some tools write Penn's in its place, or only in the next field."""
    penn = row.tag if row.pos == "_" else row.pos
    if penn in ("PRON", "PROPN", "INTJ"):
        return penn
    return _PENN_CLASSES.get(penn[:2], row.pos)


def _outside_the_tree(tree: Tree) -> set[int]:
    reached = [-1]
    for word in reached:
        reached.extend(tree.children(word))
    return set(range(len(tree.tokens))) - set(reached)
