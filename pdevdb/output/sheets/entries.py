"""What a lemma's worksheets show: its patterns with their examples, and its KWICs."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pdevdb.common.wording import listed
from pdevdb.output.sheets.asking import Ask
from pdevdb.reading.readers.tags import EXPLOITATIONS
from pdevdb.store import Database

_MOST_EXAMPLES = 3
_SHORT_TAGS = {"unclassified": "u", "not_this_verb": "x"}
_LETTERS = {name: letter for letter, name in EXPLOITATIONS.items()}
_MOST_NAMES = 8  # Of those who made one choice.


class Pattern(NamedTuple):
    pattern_id: str
    definition: str | None
    implicature: str | None
    examples: list[str]


class Line(NamedTuple):
    text: str
    target_start: int | None
    target_end: int | None


@dataclass
class Entry:
    version: int
    patterns: list[Pattern] = field(default_factory=list)
    lines: dict[str, Line] = field(default_factory=dict)
    disputes: dict[str, tuple[str, str, str]] = field(default_factory=dict)  # By KWIC, the cells of DISPUTE_COLUMNS.


def read_entries(db: Database, asks: Sequence[Ask]) -> dict[str, Entry]:
    asked: dict[str, set[str]] = defaultdict(set)
    for ask in asks:
        asked[ask.lemma].update(ask.kwic_ids)
    is_asked = "lemma IN $1::VARCHAR[]"

    def rows(query: str) -> list[tuple[Any, ...]]:
        return db.execute(query, list(asked)).fetchall()

    versions = rows(f"SELECT lemma, version FROM detail.present_version WHERE {is_asked}")
    entries = {lemma: Entry(version) for lemma, version in versions}
    for lemma, kwic_id, *line in rows(
        f"SELECT lemma, kwic_id, text, target_start, target_end FROM kwic WHERE {is_asked}"
    ):
        if kwic_id in asked[lemma]:
            entries[lemma].lines[kwic_id] = Line(*line)
    patterns = rows(f"""
        SELECT lemma, pattern_id, definition, implicature, coalesce(examples, []) FROM pattern LEFT JOIN (
            SELECT lemma, pattern_id, list(text ORDER BY is_pinned DESC, length(text), text) AS examples FROM (
                SELECT lemma, pattern_id, text, true AS is_pinned
                FROM detail.pinned_example JOIN kwic USING (lemma, kwic_id)
                UNION ALL SELECT lemma, pattern_id, text, false FROM pattern_example
            ) WHERE {is_asked} AND text IS NOT NULL GROUP BY lemma, pattern_id
        ) USING (lemma, pattern_id)
        WHERE {is_asked} ORDER BY lemma, natural_key(pattern_id)""")
    with_examples = {lemma for lemma, *_, examples in patterns if examples}
    worded = {lemma: [_words(line.text) for line in entries[lemma].lines.values()] for lemma in with_examples}
    for lemma, pattern_id, definition, implicature, examples in patterns:
        shown = _not_asked(examples, worded.get(lemma, []))[:_MOST_EXAMPLES]
        entries[lemma].patterns.append(Pattern(pattern_id, definition, implicature, shown))
    if asks[0].task == "decisions":
        _add_disputes(db, entries)
    return entries


def _not_asked(examples: Iterable[str], lines: Sequence[str]) -> list[str]:
    """Return the examples that would give away no line's answer, not even with more or less context."""
    by_words = {_words(example): example for example in examples}
    return [text for words, text in by_words.items() if not any(words in line or line in words for line in lines)]


def _words(text: str) -> str:
    return " ".join(["", *re.findall(r"\w+", text.casefold()), ""])


def _add_disputes(db: Database, entries: dict[str, Entry]) -> None:
    rows = db.execute(
        """WITH voters AS (
            SELECT lemma, kwic_id, pattern_id, exploitation, list(annotator ORDER BY natural_key(annotator)) AS names
            FROM detail.vote LEFT JOIN best_pattern USING (lemma, kwic_id, annotator, pattern_id)
            WHERE lemma IN $1::VARCHAR[] GROUP BY ALL
        ), choices AS (
            SELECT lemma, kwic_id,
                list((pattern_id, exploitation, names) ORDER BY len(names) DESC, pattern_id) AS choices
            FROM voters GROUP BY lemma, kwic_id
        ), comments AS (
            SELECT lemma, kwic_id,
                string_agg(concat_ws(': ', annotator, remark), chr(10) ORDER BY annotator) AS comments
            FROM (SELECT DISTINCT lemma, kwic_id, annotator, remark FROM detail.rater_comment WHERE is_latest)
            GROUP BY lemma, kwic_id
        )
        SELECT lemma, kwic_id, choices, coalesce(comments, ''), pattern_id, probability, basis
        FROM consensus JOIN choices USING (lemma, kwic_id) LEFT JOIN comments USING (lemma, kwic_id)
        WHERE runner_up IS NOT NULL""",
        list(entries),
    )
    for lemma, kwic_id, choices, comments, likeliest, probability, basis in rows.fetchall():
        votes = [f"{_as_typed(id, exploitation)}: {listed(names, _MOST_NAMES)}" for id, exploitation, names in choices]
        if basis == "ratings":
            votes.append("(by their highest ratings)")
        chance = "" if probability is None else f" ({probability:.0%})"
        entries[lemma].disputes[kwic_id] = "\n".join(votes), comments, _as_typed(likeliest) + chance


def _as_typed(pattern_id: str, exploitation: str | None = None) -> str:
    return _SHORT_TAGS.get(pattern_id, pattern_id) + (f".{_LETTERS[exploitation]}" if exploitation else "")
