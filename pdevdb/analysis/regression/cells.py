"""Rivalry, folded: the rows that share a pair of patterns and KWIC features make one cell."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pdevdb.analysis.agreement.arrays import Array, combined, run_numbers, runs
from pdevdb.analysis.items import all_items
from pdevdb.analysis.regression.chance import KwicSums
from pdevdb.analysis.regression.design import Design, Floats
from pdevdb.store import Database

OPACITY = ("none", "subject", "object", "arguments")

# As a table, this has a known size. DuckDB would otherwise take it for the larger side, and hash all of rivalry.
_FEATURES = f"""
    CREATE OR REPLACE TEMP TABLE line_feature AS
    SELECT line, finite::TINYINT AS finite, (list_position({list(OPACITY)}, opacity) - 1)::TINYINT AS opacity
    FROM (SELECT line, any_value(lemma) AS lemma, any_value(kwic_id) AS kwic_id FROM query_table($1) GROUP BY line)
    JOIN detail.kwic_predictor USING (lemma, kwic_id)
"""
# One pass gives the sums of each cell and of each KWIC. Only a KWIC has a lemma_number; -1 is an unknown feature.
_SUMS = """
    SELECT coalesce(lemma_number, 0) AS lemma_number, coalesce(place_a, 0) AS place_a, coalesce(place_b, 0) AS place_b,
        coalesce(finite, -1) AS finite, coalesce(opacity, -1) AS opacity,
        count(*)::DOUBLE AS n, stable_sum(rivalry) AS total, stable_sum(rivalry * rivalry) AS squares
    FROM detail.numbered_rivalry($1) LEFT JOIN line_feature USING (line)
    GROUP BY GROUPING SETS ((place_a, place_b, finite, opacity), (lemma_number, line))
"""
_PAIRS = """
    CREATE OR REPLACE TEMP TABLE folded_pair AS
    WITH named AS MATERIALIZED (FROM detail.numbered_pattern($1))
    SELECT pair, a.lemma, a.pattern_id AS pattern_a, b.pattern_id AS pattern_b
    FROM places JOIN named AS a ON a.place = place_a JOIN named AS b ON b.place = place_b
"""
_SUMMED = ("n", "total", "squares")


@dataclass(frozen=True)
class Cells:
    """Cells in the order of their lemmas: how many rows each has, and the sum of their rivalry and of its squares."""

    lemmas: NDArray[np.object_]
    lemma_index: NDArray[np.intp]
    n: Floats
    total: Floats
    squares: Floats

    def design(self, predictors: dict[str, Floats]) -> Design:
        mean = self.total / self.n
        scatter = self.squares - mean * self.total
        return Design.from_rows(self.lemmas, self.lemma_index, predictors, mean, self.n, scatter)


class FoldedRivalry:
    """Rivalry as `cells`, with each one's `pair`, `finite` and `opacity` (an index into OPACITY), and as `pairs`."""

    def __init__(self, db: Database, found: dict[str, Array]) -> None:
        self._db = db
        of_kwic = found["lemma_number"] > 0
        self.kwics = KwicSums(*(found[name][of_kwic] for name in ("lemma_number", *_SUMMED)))

        key = combined(found["place_a"], found["place_b"], found["finite"] + 1, found["opacity"] + 1)
        rows = np.argsort(key)[of_kwic.sum() :]  # The KWICs have no places, so they come first.
        place_a, place_b = found["place_a"][rows], found["place_b"][rows]
        self.pair = run_numbers(combined(place_a, place_b)).astype(np.intp)
        self.finite = _unknown_as_nan(found["finite"][rows])
        self.opacity = _unknown_as_nan(found["opacity"][rows])

        firsts, _ = runs(self.pair)
        places = {"pair": self.pair[firsts], "place_a": place_a[firsts], "place_b": place_b[firsts]}
        with db.registered("places", places):
            db.execute(_PAIRS, all_items(db))
        counted = db.arrays("SELECT lemma, count(*) AS n_pairs FROM folded_pair GROUP BY lemma ORDER BY lemma")
        lemmas = counted["lemma"]
        lemma_of_pair = np.repeat(np.arange(len(lemmas)), counted["n_pairs"])
        sums = [found[name][rows] for name in _SUMMED]
        self.cells = Cells(lemmas, lemma_of_pair[self.pair], *sums)
        self.pairs = Cells(lemmas, lemma_of_pair, *(np.add.reduceat(values, firsts) for values in sums))

    def per_pair(self, source: str, *parameters: object) -> dict[str, Floats]:
        """Return, for each `name` in a query keyed by pair of patterns, its `value` in the order of `pairs`, or NaN."""
        known = f"(FROM ({source}) WHERE value IS NOT NULL)"
        names = sorted(self._db.value(f"SELECT list(name) FROM (SELECT DISTINCT name FROM {known})", *parameters) or [])
        if not names:
            return {}
        query = f"""
            SELECT list_position(?, name) - 1 AS place, pair, value
            FROM folded_pair JOIN {known} USING (lemma, pattern_a, pattern_b)
        """
        place, pair, value = self._db.arrays(query, names, *parameters).values()
        table = np.full((len(names), len(self.pairs.n)), np.nan)
        table[place, pair] = value
        return {name: values for name, values in zip(names, table, strict=True) if not np.isnan(values).all()}


def fold_rivalry(db: Database) -> FoldedRivalry | None:
    """Return None if no KWIC has ratings for two patterns."""
    items = all_items(db)
    db.execute(_FEATURES, items)
    found = db.arrays(_SUMS, items)
    return FoldedRivalry(db, found) if len(found["n"]) else None


def _unknown_as_nan(feature: Array) -> Floats:
    return np.where(feature < 0, np.nan, feature.astype(float))
