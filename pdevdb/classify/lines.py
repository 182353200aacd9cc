"""The lines that a classifier learns from: tagged KWICs, and what the dictionary says of each pattern."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from pdevdb.analysis.lines.kwics import excerpt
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
        """Return what a parser or an encoder is shown: not too much, and no capitals that only mark the target."""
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


def tagged_lines(db: Database, lemmas: str = "kwic") -> dict[str, list[Tagged]]:
    """Return the distinct lines of each lemma in the table `lemmas`, in an order that does not depend on the load."""
    rows = db.execute(f"""
        SELECT lemma, kwic_id, pattern_id, text, target_start, target_end
        FROM detail.tagged_line WHERE kwic_id = first_copy AND lemma IN (SELECT lemma FROM {lemmas})
        ORDER BY lemma, pattern_id, text, target_start
    """).fetchall()
    found = defaultdict(list)
    for lemma, kwic_id, pattern_id, *line in rows:
        found[lemma].append(Tagged(lemma, kwic_id, pattern_id, Line(*line)))
    return dict(found)


def line_columns(lines: Sequence[Line]) -> dict[str, Any]:
    """Return lines as columns for SQL, each with its place in the list."""
    texts, starts, ends = zip(*lines, strict=True)
    return {"place": range(len(lines)), "text": texts, "target_start": starts, "target_end": ends}


def lemma_names(db: Database) -> dict[str, str]:
    """Return the lemmas that have tagged lines, by their names, keys and headwords. A verb wins over a noun."""
    lemmas = db.arrays("SELECT DISTINCT lemma FROM detail.tagged_line ORDER BY is_verb(lemma), lemma")["lemma"]
    names = {headword(lemma).lower(): lemma for lemma in lemmas}
    names |= {lemma_key(lemma): lemma for lemma in lemmas}
    return names | {lemma: lemma for lemma in lemmas}


def descriptions(db: Database, lemmas: list[str]) -> dict[str, list[Description]]:
    """Return what the dictionary says of the patterns of each of these lemmas."""
    query = """
        SELECT lemma, pattern_id,
            CASE WHEN synonyms IS NULL THEN pattern.definition END,  -- WordNet's frames say too little to help
            implicature, string_split(synonyms, ' '), examples
        FROM pattern
        LEFT JOIN wordnet_sense USING (lemma, pattern_id)
        LEFT JOIN (SELECT lemma, pattern_id, list(text ORDER BY text) AS examples FROM pattern_example GROUP BY ALL)
            USING (lemma, pattern_id)
        WHERE lemma IN (SELECT unnest(?::VARCHAR[]))
        ORDER BY lemma, pattern_id
    """
    language = language_of(db)
    found: dict[str, list[Description]] = {lemma: [] for lemma in lemmas}
    for lemma, pattern_id, *entry in db.execute(query, lemmas).fetchall():
        for is_example, line in _describe(headword(lemma).lower(), language, *entry):
            found[lemma].append(Description(pattern_id, is_example, line))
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
        own = [word for word in words if is_form(word[0], verb, language)]
        if own:
            yield True, Line(text, *own[0].span())
            continue
        # WordNet shares an example among synonyms: the verb takes its synonym's place.
        borrowed = [word for word in words if any(is_form(word[0], other, language) for other in others)]
        if borrowed:
            start, end = borrowed[0].span()
            yield True, Line(text[:start] + verb + text[end:], start, start + len(verb))


def _plain(notation: str) -> str:
    return " ".join(_NOTATION.sub(" ", notation).split())
