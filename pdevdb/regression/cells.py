"""The rows of the view `analysis`, folded: those that share a pair of patterns and KWIC features make one cell."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pdevdb.regression.moments import Floats, Moments
from pdevdb.store import Database

OPACITY = ("none", "subject", "object", "arguments")


@dataclass(frozen=True)
class Cells:
    """Cells in the order of their lemmas: how many rows each has, and the sum of their rivalry and of its squares."""

    lemmas: NDArray[np.object_]
    lemma_index: NDArray[np.intp]
    n: Floats
    total: Floats
    squares: Floats

    def moments(self, columns: dict[str, Floats]) -> Moments:
        mean = self.total / self.n
        return Moments.from_rows(self.lemmas, self.lemma_index, columns, mean, self.n, self.squares - mean * self.total)


class FoldedRivalry:
    """Rivalry as `cells`, with each one's `pair`, `finite` and `opacity` (an index into OPACITY), and as `pairs`."""

    def __init__(self, db: Database) -> None:
        self._db = db
        db.execute(
            """
            CREATE OR REPLACE TEMP TABLE cell AS
            SELECT lemma, pattern_a, pattern_b, finite, opacity, count(*)::DOUBLE AS n,
                stable_sum(rivalry) AS total, stable_sum(rivalry * rivalry) AS squares
            FROM rivalry LEFT JOIN (
                SELECT lemma, kwic_id, finite, (list_position(?, opacity) - 1)::TINYINT AS opacity FROM kwic_predictor
            ) USING (lemma, kwic_id)
            GROUP BY ALL
            """,
            list(OPACITY),
        )
        db.execute("""
            CREATE OR REPLACE TEMP TABLE rated_pair AS
            SELECT *, row_number() OVER (ORDER BY lemma, pattern_a, pattern_b) - 1 AS pair
            FROM (SELECT DISTINCT lemma, pattern_a, pattern_b FROM cell)
        """)
        lemmas = db.arrays("SELECT lemma, count(*) AS n_pairs FROM rated_pair GROUP BY lemma ORDER BY lemma")
        cells = db.arrays("""
            SELECT pair, n, total, squares, finite::DOUBLE AS finite, opacity::DOUBLE AS opacity
            FROM cell JOIN rated_pair USING (lemma, pattern_a, pattern_b) ORDER BY pair, finite, opacity
        """)
        db.execute("DROP TABLE temp.cell")
        self.pair, self.finite, self.opacity = cells["pair"], cells["finite"], cells["opacity"]
        lemma_of_pair = np.repeat(np.arange(len(lemmas["lemma"])), lemmas["n_pairs"])
        sums = [cells[name] for name in ("n", "total", "squares")]
        self.cells = Cells(lemmas["lemma"], lemma_of_pair[self.pair], *sums)
        self.pairs = Cells(lemmas["lemma"], lemma_of_pair, *(np.bincount(self.pair, s).astype(float) for s in sums))

    def per_pair(self, column: str, source: str, *parameters: object) -> Floats:
        """A column of a relation keyed by pair of patterns, in the order of `pairs`, with NaN where it is missing."""
        found = self._db.arrays(
            f"SELECT pair, {column} AS value FROM rated_pair JOIN {source} USING (lemma, pattern_a, pattern_b)",
            *parameters,
        )
        values = np.full(len(self.pairs.n), np.nan)
        values[found["pair"]] = found["value"]
        return values
