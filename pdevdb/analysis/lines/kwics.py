"""A study's lines, as a parser or an encoder needs them."""

from collections.abc import Iterator, Sequence
from typing import Any

from pdevdb.common.lemmas import first_word
from pdevdb.common.progress import track
from pdevdb.store import Database
from pdevdb.store.language import require_english
from pdevdb.text.parser import Parser
from pdevdb.text.tree import Tree

LineRecord = dict[str, Any]  # has lemma, text, target_start and target_end
Excerpt = tuple[str, tuple[int, int] | None]

_REACH = 500  # characters on each side of the target


def text_and_target(line: LineRecord) -> tuple[str, int | None, int | None]:
    return line["text"], line["target_start"], line["target_end"]


def excerpt(text: str, start: int | None, end: int | None, reach: int) -> Excerpt:
    """The text within `reach` characters of the target, and the target's place in it, if that is known."""
    if start is None or end is None:
        return text[: 2 * reach], None
    left, target = text[max(start - reach, 0) : start], text[start:end]
    if target.isupper() and not text.isupper():  # capitals only mark the target, and would make it a name
        target = target.lower()
    return left + target + text[end : end + reach], (len(left), len(left) + len(target))


def parsed_targets(
    db: Database, lines: Sequence[LineRecord], model: str | None
) -> Iterator[tuple[LineRecord, Tree, int]]:
    """Each line with its tree and its target's index, if that can be found.

    Without offsets the target is the lemma, or else one of the line's `synonyms`, as in WordNet's examples.
    """
    require_english(db, "The parser")
    excerpts = [excerpt(*text_and_target(line), _REACH) for line in lines]
    trees = track(Parser(model).parse(text for text, _ in excerpts), "Parsing", len(lines))
    for line, (_, span), tree in zip(lines, excerpts, trees, strict=True):
        target = tree.token_at(*span) if span else _find(tree, [line["lemma"], *(line.get("synonyms") or "").split()])
        if target is not None:
            yield line, tree, target


def _find(tree: Tree, lemmas: list[str]) -> int | None:
    verbs = {first_word(lemma).lower() for lemma in lemmas}
    found = [i for i, token in enumerate(tree.tokens) if token.lemma in verbs or token.form.lower() in verbs]
    return min(found, key=lambda i: tree.tokens[i].pos != "VERB", default=None)
