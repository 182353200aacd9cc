"""A study's lines, as a parser or an encoder needs them."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from pdevdb.errors import PdevdbError
from pdevdb.nlp.parser import Parser
from pdevdb.progress import track
from pdevdb.store import Database

if TYPE_CHECKING:
    from pdevdb.nlp.tree import Tree

Line = dict[str, Any]  # has lemma, text, target_start and target_end
Excerpt = tuple[str, tuple[int, int] | None]


def require_english(db: Database, step: str, remedy: str = "") -> None:
    if (language := db.value("SELECT language FROM study")) != "en":
        raise PdevdbError(f"{step} works on English only, and this study's language is {language!r}", remedy)


def excerpt(line: Line, reach: int) -> Excerpt:
    """The text within `reach` characters of the target, and the target's place in it, if that is known."""
    text, start, end = line["text"], line["target_start"], line["target_end"]
    if start is None:
        return text[: 2 * reach], None
    left, target = text[max(start - reach, 0) : start], text[start:end]
    if target.isupper() and not text.isupper():  # capitals only mark the target, and would make it a name
        target = target.lower()
    return left + target + text[end : end + reach], (len(left), len(left) + len(target))


def parsed_targets(db: Database, lines: Sequence[Line], model: str | None) -> Iterator[tuple[Line, "Tree", int]]:
    """Each line with its tree and its target's index, if that can be found.

    Without offsets the target is the lemma, or else one of the line's `synonyms`, as in WordNet's examples.
    """
    require_english(db, "The parser")
    excerpts = [excerpt(line, 500) for line in lines]
    trees = track(Parser(model).parse(text for text, _ in excerpts), "Parsing", len(lines))
    for line, (_, span), tree in zip(lines, excerpts, trees, strict=True):
        target = tree.token_at(*span) if span else _find(tree, [line["lemma"], *(line.get("synonyms") or "").split()])
        if target is not None:
            yield line, tree, target


def _find(tree: "Tree", lemmas: list[str]) -> int | None:
    verbs = {lemma.removesuffix(".v").replace("_", " ").partition(" ")[0].lower() for lemma in lemmas}
    found = [i for i, token in enumerate(tree.tokens) if token.lemma in verbs or token.form.lower() in verbs]
    return min(found, key=lambda i: tree.tokens[i].pos != "VERB", default=None)
