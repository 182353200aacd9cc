"""A study's lines, as a parser or an encoder needs them."""

from collections.abc import Iterator, Sequence
from typing import Any

from pdevdb.common.progress import track
from pdevdb.store import Database
from pdevdb.store.language import require_english
from pdevdb.text.forms import forms_of
from pdevdb.text.parser import Parser
from pdevdb.text.tree import Tree

LineRecord = dict[str, Any]  # has lemma, text, target_start and target_end
Excerpt = tuple[str, tuple[int, int] | None]

_REACH = 500  # characters on each side of the target


def text_and_target(line: LineRecord) -> tuple[str, int | None, int | None]:
    return line["text"], line["target_start"], line["target_end"]


def excerpt(text: str, start: int | None, end: int | None, reach: int) -> Excerpt:
    """Return the text within `reach` characters of the target, and the target's place in it, if that is known."""
    if start is None or end is None:
        return text[: 2 * reach], None
    left = text[max(start - reach, 0) : start]
    target = text[start:end]
    right = text[end : end + reach]
    if target.isupper() and not text.isupper():  # capitals only mark the target, and would make it a name
        target = target.lower()
    return left + target + right, (len(left), len(left) + len(target))


def parsed_targets(
    db: Database, lines: Sequence[LineRecord], model: str | None
) -> Iterator[tuple[LineRecord, Tree, int]]:
    """Yield each line with its tree and its target's index, if that can be found."""
    require_english(db, "The parser")
    excerpts = [excerpt(*text_and_target(line), _REACH) for line in lines]
    trees = Parser(model).parse(text for text, _ in excerpts)
    for line, (_, span), tree in zip(lines, excerpts, track(trees, "Parsing", len(lines)), strict=True):
        target = tree.token_at(*span) if span else _find_target(tree, line)
        if target is not None:
            yield line, tree, target


def _find_target(tree: Tree, line: LineRecord) -> int | None:
    """Return the word that is a form of the lemma, or of one of the line's `synonyms`, as in WordNet's examples."""
    lemmas = [line["lemma"], *(line.get("synonyms") or "").split()]
    forms = {form for lemma in lemmas for form in forms_of(lemma, "en")}
    found = [index for index, token in enumerate(tree.tokens) if token.form.lower() in forms]
    return min(found, key=lambda index: tree.tokens[index].pos != "VERB", default=None)
