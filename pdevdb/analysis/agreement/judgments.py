"""A task's judgments as arrays of numbers, in an order that does not depend on how they were stored."""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from pdevdb.analysis.agreement.arrays import Array, combined, numbered, run_numbers, runs
from pdevdb.store import Database

# The judgments that count. Any table or bracketed query with the same columns can be read in their place.
INCLUDED = {
    "rating": "included_rating",
    "best": "detail.included_best_pattern",
    "entailment": "detail.included_entailment",
}

# An item is what gets one judgment from each annotator. A unit is what the study sampled, and what intervals resample.
_SCORES = {
    "rating": "SELECT lemma, kwic_id AS unit, pattern_id AS part, annotator, score FROM {table}",
    "entailment": """
        SELECT lemma, concat(length(pattern_a), ':', pattern_a, pattern_b) AS unit, '' AS part, annotator,
            mutual_entailment AS score
        FROM {table}
    """,
}

# Below this many units an interval says nothing.
FEWEST_UNITS = 5
# No more than this many of an item's annotators are compared in pairs, or a crowd would cost its square.
MOST_PAIRED = 100
# A batch has about this many pairs of judgments, so that its arrays stay in the processor's cache.
_BATCH = 100_000


@dataclass(frozen=True)
class Judgments:
    """One entry per judgment in the first five arrays, sorted by lemma, unit, item and annotator."""

    lemma: Array
    unit: Array
    item: Array
    annotator: Array
    category: Array
    n_parts: int  # A rated item's number is its unit's times this, plus its pattern's.
    lemmas: list[str]
    annotators: list[str]
    scores: Array  # The score of each category, ascending; empty for best patterns.
    choices: list[frozenset[str]]  # The patterns of each category; empty for scores.

    def only(self, is_kept: Array) -> "Judgments":
        """Return some of the judgments. Everything keeps its number."""
        return self if is_kept.all() else self._rows(is_kept)

    def batches(self) -> list["Judgments"]:
        """Return the judgments a few whole lemmas at a time. Everything keeps its number."""
        starts, sizes = runs(self.item)
        batch_of_item = np.cumsum(sizes * (sizes - 1) // 2) // _BATCH
        first_lemmas = self.lemma[starts[runs(batch_of_item)[0]]]
        edges = np.unique(np.searchsorted(self.lemma, first_lemmas)).tolist()
        return [self._rows(slice(*ends)) for ends in pairwise([*edges, len(self.lemma)])]

    def compared(self) -> "Judgments | None":
        """Return the judgments of items that have two or more, with lemmas and units numbered anew."""
        if not (self.item[1:] == self.item[:-1]).any():
            return None
        sizes = runs(self.item)[1]
        kept = self.only(np.repeat(sizes > 1, sizes))
        starts = runs(kept.lemma)[0]
        lemmas = [self.lemmas[number] for number in kept.lemma[starts]]
        return replace(kept, lemmas=lemmas, lemma=run_numbers(kept.lemma), unit=run_numbers(kept.unit))

    def strata(self, lemma: Array) -> Array:
        """Return what chance is reckoned within: for best patterns the lemma, since nobody could choose another's."""
        return lemma if self.choices else np.zeros_like(lemma)

    def overlap(self, one: Array, other: Array) -> Array:
        """Return for each two categories of best patterns the patterns in both, over the size of the larger."""
        if not len(one):
            return np.empty(0)
        pair, example = numbered(one, other)
        firsts = [self.choices[category] for category in one[example]]
        seconds = [self.choices[category] for category in other[example]]
        overlaps = [len(a & b) / max(len(a), len(b)) for a, b in zip(firsts, seconds, strict=True)]
        return np.array(overlaps)[pair]

    def _rows(self, rows: Array | slice) -> "Judgments":
        return replace(
            self,
            lemma=self.lemma[rows],
            unit=self.unit[rows],
            item=self.item[rows],
            annotator=self.annotator[rows],
            category=self.category[rows],
        )


def read_judgments(db: Database, task: str, table: str | None = None) -> Judgments | None:
    """Return the task's judgments in the table, or else those that count. None if there are none."""
    table = table or INCLUDED[task]
    if task == "best":
        return read_choices(db, table)
    return _read(db, _SCORES[task].format(table=table))[0]


def read_choices(db: Database, table: str = "detail.included_best_pattern") -> Judgments | None:
    """Return the best patterns, if there are any. All that an annotator chose for one KWIC is one judgment."""
    source = f"SELECT lemma, kwic_id AS unit, pattern_id AS part, annotator, 0.0 AS score FROM {table}"
    rows, patterns = _read(db, source)
    if rows is None:
        return None
    judgment = combined(rows.unit, rows.annotator)
    order = np.argsort(judgment, kind="stable")
    starts, sizes = runs(judgment[order])
    part, first = rows.item[order] % len(patterns), order[starts]
    category = part[starts]
    numbers = {frozenset([pattern]): number for number, pattern in enumerate(patterns)}
    for row in np.flatnonzero(sizes > 1).tolist():
        own_parts = part[starts[row] : starts[row] + sizes[row]].tolist()
        chosen = frozenset(patterns[number] for number in own_parts)
        category[row] = numbers.setdefault(chosen, len(numbers))
    unit = rows.unit[first]
    return replace(
        rows,
        lemma=rows.lemma[first],
        unit=unit,
        item=unit,
        annotator=rows.annotator[first],
        category=category,
        scores=np.empty(0),
        choices=list(numbers),
    )


def _read(db: Database, source: str) -> tuple[Judgments | None, list[str]]:
    """Return the rows of `source`, and the names of the parts. An item's number is `unit * len(parts) + part`."""
    [(parts, annotators, scores)] = db.execute(f"""
        SELECT
            (SELECT list(part ORDER BY part) FROM (SELECT DISTINCT part FROM ({source}))),
            (SELECT list(annotator ORDER BY natural_key(annotator)) FROM (SELECT DISTINCT annotator FROM ({source}))),
            (SELECT list(score::DOUBLE ORDER BY score) FROM (SELECT DISTINCT score FROM ({source})))
    """).fetchall()
    if not parts:
        return None, []
    db.execute(f"""
        CREATE OR REPLACE TEMP TABLE judged_unit AS
        SELECT *, row_number() OVER (ORDER BY lemma, unit) - 1 AS number
        FROM (SELECT DISTINCT lemma, unit FROM ({source}))
    """)
    n_units = dict(db.execute("SELECT lemma, count(*) FROM judged_unit GROUP BY lemma ORDER BY lemma").fetchall())
    # One number holds the whole key, which makes the rows quick to fetch and to sort.
    key, score = db.arrays(
        f"""
        SELECT (number * {len(parts)} + part_number) * {len(annotators)} + annotator_number AS key, score
        FROM ({source})
        JOIN judged_unit USING (lemma, unit)
        JOIN (SELECT unnest($1) AS part, unnest(range({len(parts)})) AS part_number) USING (part)
        JOIN (SELECT unnest($2) AS annotator, unnest(range({len(annotators)})) AS annotator_number) USING (annotator)
        """,
        parts,
        annotators,
    ).values()
    db.execute("DROP TABLE judged_unit")
    order = np.argsort(key, kind="stable")
    # Each new array of this length costs more than the arithmetic, so the results go straight to their places.
    item = key[order]
    unit, annotator = np.empty((2, len(item)), np.int32)
    np.divmod(item, len(annotators), out=(item, annotator), casting="unsafe")
    np.floor_divide(item, len(parts), out=unit, casting="unsafe")
    judgments = Judgments(
        lemma=np.repeat(np.arange(len(n_units), dtype=np.int32), list(n_units.values()))[unit],
        unit=unit,
        item=item,
        annotator=annotator,
        category=np.searchsorted(scores, score).astype(np.int32)[order],
        n_parts=len(parts),
        lemmas=list(n_units),
        annotators=annotators,
        scores=np.array(scores),
        choices=[],
    )
    return judgments, parts
