"""A task's judgments as arrays of numbers, in an order that does not depend on how they were stored."""

from dataclasses import dataclass, replace

import numpy as np

from pdevdb.agreement.arrays import Array, combined, runs
from pdevdb.store import Database

# An item is what gets one judgment from each annotator. A unit is what the study sampled, and what intervals resample.
_SCORES = {
    "rating": "SELECT lemma, kwic_id AS unit, pattern_id AS part, annotator, score FROM included_rating",
    "entailment": """
        SELECT lemma, concat(length(pattern_a), ':', pattern_a, pattern_b) AS unit, '' AS part, annotator,
            mutual_entailment AS score
        FROM included_entailment
    """,
}

# Below this many units an interval says nothing.
FEWEST_UNITS = 5


@dataclass(frozen=True)
class Judgments:
    """One entry per judgment in the first five arrays, sorted by lemma, unit, item and annotator."""

    lemma: Array
    unit: Array
    item: Array
    annotator: Array
    category: Array
    lemmas: list[str]
    annotators: list[str]
    scores: Array  # The score of each category, ascending; empty for best patterns.
    choices: list[frozenset[str]]  # The patterns of each category; empty for scores.

    def overlap(self, one: Array, other: Array) -> Array:
        """The overlap of each pair of categories of best patterns."""
        pairs, inverse = np.unique(one * len(self.choices) + other, return_inverse=True)
        sets = self.choices
        overlaps = [overlap(sets[pair // len(sets)], sets[pair % len(sets)]) for pair in pairs.tolist()]
        return np.array(overlaps, float)[inverse]


def overlap(one: frozenset[str], other: frozenset[str]) -> float:
    """The patterns that two annotators both chose, over the larger of their sets."""
    return len(one & other) / max(len(one), len(other))


def read_scores(db: Database, task: str) -> Judgments | None:
    """The ratings or the entailment judgments, if there are any."""
    return _read(db, _SCORES[task])[0]


def read_choices(db: Database, table: str = "included_best_pattern") -> Judgments | None:
    """The best patterns, if there are any. All that an annotator chose for one KWIC is one judgment."""
    source = f"SELECT lemma, kwic_id AS unit, pattern_id AS part, annotator, 0.0 AS score FROM {table}"
    rows, part, patterns = _read(db, source)
    if rows is None:
        return None
    judgment = combined(rows.unit, rows.annotator)
    order = np.argsort(judgment, kind="stable")
    starts, sizes = runs(judgment[order])
    part, first = part[order], order[starts]
    category = part[starts].astype(np.intp)
    numbers = {frozenset([pattern]): number for number, pattern in enumerate(patterns)}
    for row in np.flatnonzero(sizes > 1).tolist():
        chosen = frozenset(patterns[number] for number in part[starts[row] : starts[row] + sizes[row]].tolist())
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


def _read(db: Database, source: str) -> tuple[Judgments | None, Array, list[str]]:
    """The rows of `source`, with the number of each row's part and the parts' names."""
    [(lemmas, parts, annotators, scores)] = db.execute(f"""
        SELECT
            (SELECT list(lemma ORDER BY lemma) FROM (SELECT DISTINCT lemma FROM ({source}))),
            (SELECT list(part ORDER BY part) FROM (SELECT DISTINCT part FROM ({source}))),
            (SELECT list(annotator ORDER BY natural_key(annotator)) FROM (SELECT DISTINCT annotator FROM ({source}))),
            (SELECT list(score::DOUBLE ORDER BY score) FROM (SELECT DISTINCT score FROM ({source})))
    """).fetchall()
    if not lemmas:
        return None, np.empty(0), []
    rows = db.arrays(
        f"""
        WITH units AS (
            SELECT lemma, unit, (dense_rank() OVER (ORDER BY lemma) - 1)::INTEGER AS lemma_number,
                (row_number() OVER (ORDER BY lemma, unit) - 1)::INTEGER AS unit_number
            FROM (SELECT DISTINCT lemma, unit FROM ({source}))
        )
        SELECT lemma_number, unit_number, part_number::INTEGER AS part, annotator_number::INTEGER AS annotator, score
        FROM ({source})
        JOIN units USING (lemma, unit)
        JOIN (SELECT unnest($1) AS part, unnest(range(len($1))) AS part_number) USING (part)
        JOIN (SELECT unnest($2) AS annotator, unnest(range(len($2))) AS annotator_number) USING (annotator)
        """,
        parts,
        annotators,
    )
    item = combined(rows["unit_number"], rows["part"])
    order = np.argsort(combined(item, rows["annotator"]), kind="stable")
    judgments = Judgments(
        lemma=rows["lemma_number"][order],
        unit=rows["unit_number"][order],
        item=item[order],
        annotator=rows["annotator"][order],
        category=np.searchsorted(scores, rows["score"]).astype(np.int32)[order],
        lemmas=lemmas,
        annotators=annotators,
        scores=np.array(scores),
        choices=[],
    )
    return judgments, rows["part"][order], parts
