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
    signature: Array  # The same 64-bit number for the same judgments.
    item: Array  # One such item.
    size: Array  # How many judgments it has.
    counts: Array  # One row per group of units.

    def across_lemmas(self) -> "Profiles":
        """Return the same items as if they were of one lemma, which leaves far fewer kinds."""
        counts, kept = join_kinds(self.counts, _dense(self.signature))
        return Profiles(np.zeros_like(kept), self.signature[kept], self.item[kept], self.size[kept], counts)

    def tables(self, judgments: Judgments, scope: Array) -> "PooledTables":
        """Return the tables of these scopes, from the judgments of one item of each kind, end to end."""
        start = np.searchsorted(judgments.item, self.item)
        new_start = np.cumsum(self.size) - self.size
        rows = np.arange(self.size.sum()) + np.repeat(start - new_start, self.size)
        return PooledTables(judgments, scope, self.lemma, self.size, judgments.category[rows])


def count_profiles(judgments: Judgments) -> Profiles:
    start, size = runs(judgments.item)
    # A sum of random 64-bit codes tells collections of judgments apart, whatever their order.
    n_categories = len(judgments.choices or judgments.scores)
    codes = np.random.default_rng(0).integers(2**64, size=n_categories, dtype=np.uint64)
    signature = np.add.reduceat(codes[judgments.category], start)
    lemma = judgments.lemma[start]
    kind, example = numbered(lemma - lemma[0], _dense(signature))
    counts = count_by_group(kind, judgments.unit[start])
    return Profiles(lemma[example], signature[example], judgments.item[start[example]], size[example], counts)


def _dense(signature: Array) -> Array:
    """Number the distinct signatures from 0."""
    return np.searchsorted(np.unique(signature), signature)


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
