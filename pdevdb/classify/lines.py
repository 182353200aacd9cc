"""The lines that a classifier learns from: tagged KWICs, and what the dictionary says of each pattern."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from pdevdb.analysis.lines.kwics import excerpt
from pdevdb.common.errors import PdevdbError
from pdevdb.common.lemmas import headword, lemma_key
from pdevdb.store import Database
from pdevdb.store.language import language_of
from pdevdb.text.forms import WORD, is_form

_REACH = 1000  # characters on each side of the target
_NOTATION = re.compile(r"NO ?OBJ|[\[\]{}()|^=]|\b\d\b", re.IGNORECASE)


class Line(NamedTuple):
    """A text with its target at `text[start:end]`."""

    text: str
    start: int
    end: int

    def excerpt(self) -> "Line":
        """What a parser or an encoder is shown: not too much, and without capitals that only mark the target."""
        text, span = excerpt(*self, _REACH)
        return Line(text, *(span or (0, 0)))


class Tagged(NamedTuple):
    lemma: str
    kwic_id: str
    pattern_id: str
    line: Line


class Description(NamedTuple):
    """A pattern's implicature, or one of its examples. A definition reads as a sentence, and counts as an example."""

    pattern_id: str
    is_example: bool
    line: Line


def tagged_lines(db: Database) -> dict[str, list[Tagged]]:
    """Each lemma's distinct lines, in an order that does not depend on how they were loaded."""
    rows = db.execute("""
        SELECT lemma, kwic_id, pattern_id, text, target_start, target_end
        FROM detail.tagged_line WHERE kwic_id = first_copy
        ORDER BY lemma, pattern_id, text, target_start
    """).fetchall()
    if not rows:
        raise PdevdbError(
            f"{db.path} has no tagged lines to learn from",
            "Load a concordance with a pattern column, or a study with best-pattern choices: pdevdb load FILE",
        )
    return {
        lemma: [Tagged(lemma, kwic_id, tag, Line(*line)) for _, kwic_id, tag, *line in group]
        for lemma, group in groupby(rows, lambda r: r[0])
    }


def line_columns(lines: Sequence[Line]) -> dict[str, Any]:
    """Lines as columns for SQL, each with its place in the list."""
    texts, starts, ends = zip(*lines, strict=True)
    return {"place": range(len(lines)), "text": texts, "target_start": starts, "target_end": ends}


def lemma_names(db: Database) -> dict[str, str]:
    """The lemmas that have tagged lines, by their names, keys and headwords. A verb comes before a noun."""
    rows = db.execute("SELECT DISTINCT lemma FROM detail.tagged_line ORDER BY is_verb(lemma), lemma").fetchall()
    return {name(lemma): lemma for name in (lambda name: headword(name).lower(), lemma_key, str) for (lemma,) in rows}


def descriptions(db: Database) -> dict[str, list[Description]]:
    """What the dictionary says of the patterns of each lemma that has tagged lines."""
    language = language_of(db)
    found: dict[str, list[Description]] = {}
    for lemma, pattern_id, *entry in db.execute("""
        SELECT lemma, pattern_id,
            CASE WHEN synonyms IS NULL THEN pattern.definition END,  -- WordNet's frames say too little to help
            implicature, string_split(synonyms, ' '), examples
        FROM pattern SEMI JOIN detail.tagged_line USING (lemma)
        LEFT JOIN wordnet_sense USING (lemma, pattern_id)
        LEFT JOIN (SELECT lemma, pattern_id, list(text ORDER BY text) AS examples FROM pattern_example GROUP BY ALL)
            USING (lemma, pattern_id)
        ORDER BY lemma, pattern_id
    """).fetchall():
        for is_example, line in _describe(headword(lemma).lower(), language, *entry):
            found.setdefault(lemma, []).append(Description(pattern_id, is_example, line))
    return found


def _describe(
    verb: str,
    language: str,
    definition: str | None,
    implicature: str | None,
    synonyms: list[str] | None,
    examples: list[str] | None,
) -> Iterator[tuple[bool, Line]]:
    others = [word for word in map(headword, synonyms or []) if word != verb]
    if implicature:
        yield False, Line(f"{verb}: {', '.join([*others, _plain(implicature)])}", 0, len(verb))
    for text in [_plain(definition or ""), *(examples or [])]:
        words = list(WORD.finditer(text))
        if own := next((word for word in words if is_form(word[0], verb, language)), None):
            yield True, Line(text, *own.span())
        elif other := next((word for word in words if any(is_form(word[0], o, language) for o in others)), None):
            # WordNet shares an example among synonyms: the verb takes its synonym's place.
            start, end = other.span()
            yield True, Line(text[:start] + verb + text[end:], start, start + len(verb))


def _plain(notation: str) -> str:
    return " ".join(_NOTATION.sub(" ", notation).split())
