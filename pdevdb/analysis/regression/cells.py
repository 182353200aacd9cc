"""The rows of the view `analysis`, folded: those that share a pair of patterns and KWIC features make one cell."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pdevdb.analysis.rated import number_ratings, rivalry_among, with_pair_names
from pdevdb.analysis.regression.moments import Floats, Moments
from pdevdb.store import Database

OPACITY = ("none", "subject", "object", "arguments")

# A KWIC's profile is its two features in one number, each counted from 1 with 0 for unknown.
_N_PROFILES = 3 * (1 + len(OPACITY))
_PROFILED = f"""(
    FROM rated JOIN (
        SELECT line,
            3 * coalesce(list_position({list(OPACITY)}, opacity), 0) + coalesce(finite::INTEGER + 1, 0) AS profile
        FROM rated_kwic LEFT JOIN detail.kwic_predictor USING (lemma, kwic_id)
    ) USING (line)
)"""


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
        number_ratings(db)
        n_places = 1 + db.value("SELECT count(*) FROM rated_place")
        # One number holds the whole key, which makes the cells quick to group, to fetch and to sort.
        found = db.arrays(f"""
            SELECT ((entry::BIGINT * {n_places} + place_a) * {n_places} + place_b) * {_N_PROFILES} + profile AS key,
                count(*)::DOUBLE AS n, stable_sum(rivalry) AS total, stable_sum(rivalry * rivalry) AS squares
            FROM {rivalry_among(_PROFILED)} GROUP BY key
        """)
        order = np.argsort(found["key"])
        key, *sums = (column[order] for column in found.values())
        pair_key, profile = np.divmod(key, _N_PROFILES)
        self.opacity, self.finite = (np.where(code, code - 1.0, np.nan) for code in np.divmod(profile, 3))
        is_first = np.diff(pair_key, prepend=-1) > 0
        self.pair = np.cumsum(is_first) - 1
        entry, places = np.divmod(pair_key[is_first], n_places**2)
        pairs = dict(zip(("place_a", "place_b"), np.divmod(places, n_places), strict=True))
        with db.registered("pair_key", {"pair": np.arange(len(entry)), "entry": entry, **pairs}):
            db.execute(f"CREATE OR REPLACE TEMP TABLE rated_pair AS FROM {with_pair_names('pair_key')}")
        lemmas = db.arrays("SELECT lemma FROM rated_entry ORDER BY entry")["lemma"]
        self.cells = Cells(lemmas, entry[self.pair], *sums)
        self.pairs = Cells(lemmas, entry, *(np.bincount(self.pair, each).astype(float) for each in sums))

    def per_pair(self, source: str, *parameters: object) -> dict[str, Floats]:
        """For each `name` in a query keyed by pair of patterns, its `value` in the order of `pairs`, or NaN."""
        query = f"""
            SELECT name, list(pair) AS pairs, list(value) AS "values"
            FROM rated_pair JOIN ({source}) USING (lemma, pattern_a, pattern_b)
            WHERE value IS NOT NULL GROUP BY name ORDER BY name
        """
        found = {}
        for name, pairs, values in zip(*self._db.arrays(query, *parameters).values(), strict=True):
            found[name] = np.full(len(self.pairs.n), np.nan)
            found[name][pairs] = values
        return found
