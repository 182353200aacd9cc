"""The entries to publish, read from the views `entry` and `detail.entry_example`."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from pdevdb.common.wording import counted
from pdevdb.store import Database

MADE_UP = "This dictionary comes from made-up data: it says nothing about real language."


class Example(NamedTuple):
    text: str
    target_start: int | None
    target_end: int | None
    reference: str | None


class Pattern(NamedTuple):
    id: str
    percent: float | None
    low: float | None
    high: float | None
    flag: str | None
    definition: str | None
    implicature: str | None
    examples: list[Example]

    @property
    def share(self) -> str:
        """Such as `42.5%`; empty if it is not known."""
        return "" if self.percent is None else f"{round(self.percent, 1):g}%"

    @property
    def interval(self) -> str:
        """Such as `31 to 55%`; empty if there is none."""
        return "" if self.low is None or self.high is None else f"{self.low:.0f} to {self.high:.0f}%"


@dataclass
class Entry:
    lemma: str
    headword: str
    is_verb: bool
    basis: str  # A sentence on where the shares come from; empty if there are none.
    patterns: list[Pattern]


@dataclass
class Dictionary:
    title: str
    language: str
    made_up: bool
    entries: list[Entry]


def read_dictionary(db: Database, title: str) -> Dictionary:
    """Return the entries in the temporary tables `published` and `published_example`, which hold those views' rows."""
    examples = _examples(db)
    patterns = defaultdict(list)
    rows = db.execute("""
        SELECT lemma, pattern_id, percent, low, high, flag, definition, implicature
        FROM published ORDER BY natural_key(pattern_id)
    """).fetchall()
    for lemma, pattern_id, percent, low, high, flag, definition, implicature in rows:
        own_examples = examples[lemma, pattern_id]
        patterns[lemma].append(Pattern(pattern_id, percent, low, high, flag, definition, implicature, own_examples))
    lemmas = db.execute("""
        SELECT lemma, headword(lemma) AS word, is_verb(lemma), max(basis), max(n_lines)
        FROM published GROUP BY lemma ORDER BY strip_accents(lower(word)), lemma
    """).fetchall()
    entries = [
        Entry(lemma, word, is_verb, _basis_in_words(basis, n_lines), patterns[lemma])
        for lemma, word, is_verb, basis, n_lines in lemmas
    ]
    [(language, made_up)] = db.execute("SELECT language, made_up FROM study").fetchall()
    return Dictionary(title, language, made_up, entries)


def _examples(db: Database) -> dict[tuple[str, str], list[Example]]:
    rows = db.execute("""
        SELECT lemma, pattern_id, example.text, example.target_start, example.target_end, reference
        FROM published_example AS example
        LEFT JOIN kwic USING (lemma, kwic_id)
        WHERE trim(example.text) <> ''
        ORDER BY place
    """).fetchall()
    examples = defaultdict(list)
    for lemma, pattern_id, *example in rows:
        examples[lemma, pattern_id].append(Example(*example))
    return examples


def _basis_in_words(basis: str | None, n_lines: int) -> str:
    if basis == "counted":
        return f"Shares of {counted(n_lines, 'tagged line')}, with 95% intervals."
    if basis == "estimated":
        return f"Shares estimated from {counted(n_lines, 'tagged line')} and a model of the rest, with 95% intervals."
    return "Shares as the dictionary gave them." if basis else ""
