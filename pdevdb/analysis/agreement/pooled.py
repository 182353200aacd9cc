"""The measures that pool the annotators: Krippendorff's alphas, Fleiss' kappa and raw agreement.

They need only the judgments that each item got, not who gave them, so their cost is linear in the annotators.
"""

from typing import NamedTuple

import numpy as np

from pdevdb.analysis.agreement.arrays import Array, numbered, runs
from pdevdb.analysis.agreement.gaps import Gaps
from pdevdb.analysis.agreement.jackknife import Values, count_by_group, join_kinds
from pdevdb.analysis.agreement.judgments import Judgments
from pdevdb.analysis.agreement.levels import Levels, Parts, values_of


class Profiles(NamedTuple):
    """The items, counted by kind. Those of one kind have the same lemma and got the same judgments, in any order."""

    lemma: Array
    signature: Array  # The same number for the same judgments.
    start: Array  # Where one such item's judgments start.
    size: Array  # How many it has.
    counts: Array  # One row per group of units.

    def across_lemmas(self) -> "Profiles":
        """Return the same items as if they were of one lemma, which leaves far fewer kinds."""
        counts, kept = join_kinds(self.counts, self.signature)
        return Profiles(np.zeros_like(kept), self.signature[kept], self.start[kept], self.size[kept], counts)

    def tables(self, judgments: Judgments, scope: Array) -> "PooledTables":
        """Return the tables of these scopes, from the judgments of one item of each kind, end to end."""
        new_start = np.cumsum(self.size) - self.size
        rows = np.arange(self.size.sum()) + np.repeat(self.start - new_start, self.size)
        return PooledTables(judgments, scope, self.lemma, self.size, judgments.category[rows])


def count_profiles(judgments: Judgments) -> Profiles:
    start, size = runs(judgments.item)
    # A sum of random 64-bit codes tells collections of judgments apart, whatever their order.
    codes = np.random.default_rng(0).integers(2**64, size=judgments.category.max() + 1, dtype=np.uint64)
    sums = np.add.reduceat(codes[judgments.category], start)
    signature = np.searchsorted(np.unique(sums), sums)
    lemma = judgments.lemma[start]
    kind, example = numbered(lemma, signature)
    counts = count_by_group(kind, judgments.unit[start])
    return Profiles(lemma[example], signature[example], start[example], size[example], counts)


class PooledTables:
    """Kinds of items, each with a `scope` to report on, a `lemma`, and `size` judgments in `categories`."""

    def __init__(self, judgments: Judgments, scope: Array, lemma: Array, size: Array, categories: Array) -> None:
        self._is_scored = not judgments.choices
        self._table, example = numbered(scope, judgments.strata(lemma))
        self._scope_of_table = scope[example]
        self._size = size
        self._first = np.cumsum(size) - size
        self._kind = np.repeat(np.arange(len(size)), size)
        self._levels = Levels(self._table[self._kind], categories)
        self._level_gaps = Gaps(judgments, self._levels.table, self._levels.category)

        # These are sums over every two of an item's judgments, taken in both orders.
        same = numbered(self._kind, categories)[0]
        self._n_pairs = size * (size - 1)
        self._n_unequal = size * size - self._over_item(np.bincount(same)[same])
        self._gap = self._over_item(Gaps(judgments, self._kind, categories).sums(np.ones(len(categories))))

    def values(self, weights: Array) -> Values:
        """Return each measure in each scope, given how many items there are of each kind."""
        return values_of(self._raw_parts(weights) | self._corrected_parts(weights), self._scope_of_table)

    def _raw_parts(self, weights: Array) -> Parts:
        n_pairs = self._over_table(weights * self._n_pairs)
        exact = self._over_table(weights * self._n_unequal), n_pairs
        if self._is_scored:
            return {"raw_agreement": exact}
        return {"raw_agreement": (self._over_table(weights * self._gap), n_pairs), "exact_agreement": exact}

    def _corrected_parts(self, weights: Array) -> Parts:
        levels = self._levels
        totals = np.bincount(levels.of_judgment, weights[self._kind])
        n = levels.total(totals)
        chance_unequal = n * n - levels.total(totals * totals)
        chance_gap = levels.total(totals * self._level_gaps.sums(totals))
        # Alpha draws its two judgments without replacement, and Fleiss' kappa with.
        per_judgment = (chance_unequal > 0) / np.maximum(n - 1, 1)
        per_partner = weights / (self._size - 1)
        unequal = self._over_table(per_partner * self._n_unequal)
        gaps = self._over_table(per_partner * self._gap), chance_gap * per_judgment
        parts = {
            "alpha_nominal": (unequal, chance_unequal * per_judgment),
            "fleiss_kappa": (unequal, chance_unequal / np.maximum(n, 1)),
        }
        if not self._is_scored:
            return parts | {"corrected_agreement": gaps}

        ranks = levels.ranks(totals)
        rank = ranks[levels.of_judgment]
        rank_gap = 2 * (self._size * self._over_item(rank * rank) - self._over_item(rank) ** 2)
        chance_rank_gap = 2 * n * levels.total(totals * ranks * ranks)
        ordinal = self._over_table(per_partner * rank_gap), chance_rank_gap * per_judgment
        return parts | {"alpha_interval": gaps, "alpha_ordinal": ordinal}

    def _over_item(self, values: Array) -> Array:
        return np.add.reduceat(values, self._first)

    def _over_table(self, values: Array) -> Array:
        return np.bincount(self._table, values)
