"""The view `rivalry`, folded: the rows that share a pair of patterns and KWIC features make one cell."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pdevdb.analysis.regression.chance import lemma_cost, lemma_p_value
from pdevdb.analysis.regression.design import Design, Floats
from pdevdb.store import Database

OPACITY = ("none", "subject", "object", "arguments")

# The sums for each KWIC, which `lemma_cost` takes, come from the same pass over the view.
_TABLES = f"""
    CREATE OR REPLACE TEMP TABLE folded_rivalry AS
    WITH features AS (
        SELECT lemma, kwic_id, finite, (list_position({list(OPACITY)}, opacity) - 1)::TINYINT AS opacity
        FROM detail.kwic_predictor
    )
    SELECT lemma, kwic_id, pattern_a, pattern_b, finite, opacity,
        count(*)::DOUBLE AS n, stable_sum(rivalry) AS total, stable_sum(rivalry * rivalry) AS squares
    FROM rivalry LEFT JOIN features USING (lemma, kwic_id)
    GROUP BY GROUPING SETS ((lemma, pattern_a, pattern_b, finite, opacity), (lemma, kwic_id));

    CREATE OR REPLACE TEMP TABLE folded_pair AS
    SELECT *,
        row_number() OVER (ORDER BY lemma, pattern_a, pattern_b) - 1 AS pair,
        dense_rank() OVER (ORDER BY lemma) - 1 AS lemma_index
    FROM (SELECT DISTINCT lemma, pattern_a, pattern_b FROM folded_rivalry WHERE kwic_id IS NULL)
"""
_CELLS = """
    SELECT pair, finite::DOUBLE AS finite, opacity::DOUBLE AS opacity, n, total, squares
    FROM folded_rivalry JOIN folded_pair USING (lemma, pattern_a, pattern_b)
    ORDER BY pair, folded_rivalry.finite, folded_rivalry.opacity
"""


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

    def __init__(self, db: Database) -> None:
        self._db = db
        db.execute(_TABLES)
        found = db.arrays(_CELLS)
        kwics = "FROM folded_rivalry WHERE kwic_id IS NOT NULL"
        self.lemma_cost = lemma_cost(db, kwics)
        self.lemma_p_value = lemma_p_value(db, kwics)
        db.execute("DROP TABLE folded_rivalry")
        self.pair = found["pair"]
        self.finite = found["finite"]
        self.opacity = found["opacity"]

        lemmas = db.arrays("SELECT DISTINCT lemma FROM folded_pair ORDER BY lemma")["lemma"]
        lemma_of_pair = db.arrays("SELECT lemma_index FROM folded_pair ORDER BY pair")["lemma_index"]
        sums = [found["n"], found["total"], found["squares"]]
        pair_sums = [np.bincount(self.pair, values).astype(float) for values in sums]
        self.cells = Cells(lemmas, lemma_of_pair[self.pair], *sums)
        self.pairs = Cells(lemmas, lemma_of_pair, *pair_sums)

    def per_pair(self, source: str, *parameters: object) -> dict[str, Floats]:
        """Return, for each `name` in a query keyed by pair of patterns, its `value` in the order of `pairs`, or NaN."""
        query = f"""
            SELECT name, list(pair) AS pairs, list(value) AS "values"
            FROM folded_pair JOIN ({source}) USING (lemma, pattern_a, pattern_b)
            WHERE value IS NOT NULL GROUP BY name ORDER BY name
        """
        found = {}
        for name, pairs, values in zip(*self._db.arrays(query, *parameters).values(), strict=True):
            found[name] = np.full(len(self.pairs.n), np.nan)
            found[name][pairs] = values
        return found
