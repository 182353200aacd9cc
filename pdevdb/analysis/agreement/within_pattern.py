"""Agreement on ratings, with chance reckoned within each pattern.

Alpha over all patterns credits annotators for knowing which patterns are common. This measure credits them only for
telling one KWIC from another: it is one less the variance within an item over the variance within its pattern.
"""

from typing import NamedTuple

import numpy as np

from pdevdb.analysis.agreement.arrays import Array, numbered, runs
from pdevdb.analysis.agreement.jackknife import GROUPS, Values
from pdevdb.analysis.agreement.judgments import Judgments
from pdevdb.analysis.agreement.levels import values_of

# A variance below this share of the mean square is what rounding leaves of none.
_ROUNDING = 1e-12


class PatternSums(NamedTuple):
    lemma: Array  # One entry per pattern.
    sums: Array  # By group of units, by the five things summed, and by pattern.


def sum_by_pattern(judgments: Judgments) -> PatternSums:
    first, n = runs(judgments.item)
    score = judgments.scores[judgments.category]
    total = np.add.reduceat(score, first)
    squares = np.add.reduceat(score * score, first)
    lemma = judgments.lemma[first]
    pattern, example = numbered(lemma - lemma[0], judgments.item[first] % judgments.n_parts)
    cell = judgments.unit[first] % GROUPS * len(example) + pattern
    columns = (np.ones(len(n)), n, total, squares, _weighted_variance(n, total, squares))
    sums = [np.bincount(cell, column, GROUPS * len(example)).reshape(GROUPS, -1) for column in columns]
    return PatternSums(lemma[example], np.stack(sums, axis=1))


def within_pattern(scope_of_pattern: Array, sums: Array) -> Values:
    """Return the measure in each scope, from the sums of some groups."""
    n_kwics, n, total, squares, within_item = sums
    within_its_pattern = _weighted_variance(n, total, squares)
    # On a pattern's only KWIC, the two variances are the same thing.
    is_telling = (n_kwics > 1) & (within_its_pattern > 0)
    parts = within_item * is_telling, within_its_pattern * is_telling
    return values_of({"alpha_within_pattern": parts}, scope_of_pattern)


def _weighted_variance(n: Array, total: Array, squares: Array) -> Array:
    """Return the sample variance times the number of ratings."""
    spread = n * squares - total * total
    variance: Array = np.where(spread > _ROUNDING * n * squares, spread, 0) / np.maximum(n - 1, 1)
    return variance
