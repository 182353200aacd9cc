"""Try merges. sql/diagnosis/merge_gain.sql judges whether each is worth making."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import TypeAlias

import numpy as np

from pdevdb.analysis.agreement.arrays import runs
from pdevdb.analysis.agreement.judgments import read_choices
from pdevdb.analysis.diagnosis.bootstrap import Choices, Gain
from pdevdb.store import Database, Rows

Merge: TypeAlias = tuple[str, tuple[str, ...]]  # A lemma and some of its patterns.

_TRIED = """
    CREATE OR REPLACE TEMP TABLE merge_tried AS
    SELECT * EXCLUDE (number)
    FROM merge_figure JOIN (
        SELECT number, lemma, list(pattern_id ORDER BY natural_key(pattern_id)) AS patterns
        FROM merge_member GROUP BY number, lemma
    ) USING (number)
"""
_JUDGED = "FROM detail.merge_gain_rule('merge_tried')"


def store_gains(db: Database, first: str, last: str, seed: int) -> None:
    """Fill merge_gain for the due lemmas, which run from `first` to `last`."""
    merges = _candidates(db, first, last)
    if merges:
        _try(db, merges, seed)
        db.execute(f"INSERT INTO merge_gain BY NAME {_JUDGED}")


def preview(db: Database, merge: Merge, seed: int) -> Rows:
    """Return the row that merge_gain would have for this merge."""
    _try(db, [merge], seed)
    return db.sql(_JUDGED).materialize()


def _candidates(db: Database, first: str, last: str) -> list[Merge]:
    """Return the competing pairs, the groups that compete only among themselves, and the most confused pairs."""
    query = "SELECT lemma, pattern_a, pattern_b FROM rival_pair SEMI JOIN due_lemma USING (lemma) WHERE competing"
    pairs = db.execute(query).fetchall()
    circles: dict[tuple[str, str], set[str]] = defaultdict(set)  # each pattern with its rivals
    for lemma, a, b in pairs:
        circles[lemma, a] |= {a, b}
        circles[lemma, b] |= {a, b}
    merges = set()
    for (lemma, _), circle in circles.items():
        if all(circle <= circles[lemma, rival] for rival in circle):
            merges.add((lemma, tuple(sorted(circle))))
    if db.value("SELECT count(agreement) FROM diagnosis SEMI JOIN due_lemma USING (lemma) WHERE competing IS NULL"):
        query = "FROM detail.confused_pair($1, $2) SEMI JOIN due_lemma USING (lemma)"
        pairs += db.execute(query, first, last).fetchall()
    merges |= {(lemma, tuple(sorted(pair))) for lemma, *pair in pairs}
    return sorted(merges)


def _try(db: Database, merges: list[Merge], seed: int) -> None:
    """Put the merges, which are sorted by lemma, into the temporary table merge_tried with their figures."""
    rows = [(number, lemma, pattern) for number, (lemma, group) in enumerate(merges) for pattern in group]
    numbers, lemmas, patterns = zip(*rows, strict=True)
    members = {"number": np.array(numbers), "lemma": lemmas, "pattern_id": patterns}
    gains = list(_gains(db, merges, seed))
    figures = {name: np.array([getattr(gain, name) for gain in gains]) for name in Gain._fields}
    figures["number"] = np.arange(len(merges))
    with db.registered("merge_member", members), db.registered("merge_figure", figures):
        db.execute(_TRIED)


def _gains(db: Database, merges: list[Merge], seed: int) -> Iterator[Gain]:
    lemmas = sorted({lemma for lemma, _ in merges})
    db.execute(
        """
        CREATE OR REPLACE TEMP TABLE merge_choice AS
        FROM detail.merge_choice($1, $2) WHERE lemma IN (SELECT unnest($3))
        """,
        *(lemmas[0], lemmas[-1], lemmas),
    )
    judgments = read_choices(db, "merge_choice")
    db.execute("DROP TABLE merge_choice")
    rows = {}
    if judgments:
        starts, sizes = runs(judgments.lemma)
        rows = dict(zip(judgments.lemmas, map(slice, starts, starts + sizes), strict=True))
    for lemma, of_lemma in groupby(merges, itemgetter(0)):
        choices = Choices(judgments, rows[lemma], seed) if judgments and lemma in rows else None
        for _, patterns in of_lemma:
            yield choices.gain(patterns) if choices else Gain()
