"""Agreement on ratings, with chance reckoned within each pattern.

Alpha over all patterns credits annotators for knowing which patterns are common. This measure credits them only for
telling one KWIC from another: it is one less the variance within an item over the variance within its pattern.
"""

import numpy as np

from pdevdb.analysis.agreement.arrays import Array, numbered, ratio, runs
from pdevdb.analysis.agreement.judgments import Judgments

MEASURE = "alpha_within_pattern"
# A variance below this share of the mean square is what rounding leaves of none.
_ROUNDING = 1e-12


class PatternSums:
    """What the measure needs, summed by group of KWICs (rows) and pattern (columns)."""

    def __init__(self, judgments: Judgments, group_of_unit: Array, n_groups: int) -> None:
        starts, sizes = runs(judgments.item)
        score = judgments.scores[judgments.category]
        is_compared = sizes > 1
        total = np.add.reduceat(score, starts)[is_compared]
        squares = np.add.reduceat(score * score, starts)[is_compared]
        first, n = starts[is_compared], sizes[is_compared]

        pattern, example = numbered(judgments.lemma[first], judgments.item[first] % judgments.n_parts)
        self.lemma = judgments.lemma[first[example]]
        cell = group_of_unit[judgments.unit[first]] * len(example) + pattern
        columns = (np.ones(len(n)), n, total, squares, _weighted_variance(n, total, squares))
        sums = [np.bincount(cell, column, n_groups * len(example)) for column in columns]
        self._by_group = np.array(sums).reshape(len(columns), n_groups, -1)
        self._everything = self._by_group.sum(axis=1)

    def value(self, scope_of_lemma: Array, without_group: int | None) -> Array:
        """Return the measure in each scope."""
        sums = self._everything
        if without_group is not None:
            sums = sums - self._by_group[:, without_group]
        n_kwics, n, total, squares, within_item = sums
        within_pattern = _weighted_variance(n, total, squares)
        # On a pattern's only KWIC, the two variances are the same thing.
        is_telling = (n_kwics > 1) & (within_pattern > 0)
        scope = scope_of_lemma[self.lemma]
        observed = np.bincount(scope, within_item * is_telling)
        expected = np.bincount(scope, within_pattern * is_telling)
        value: Array = 1 - ratio(observed, expected)
        return value


def _weighted_variance(n: Array, total: Array, squares: Array) -> Array:
    """Return the sample variance times the number of ratings."""
    spread = n * squares - total * total
    return np.where(spread > _ROUNDING * n * squares, spread, 0) / np.maximum(n - 1, 1)
