"""How far each judgment lies from all the others in its set, found without visiting every two of them.

The gap between two scores is their squared difference. Between two best-pattern choices it is 1 less overlap.
"""

import numpy as np

from pdevdb.analysis.agreement.arrays import Array, numbered, pairs_within
from pdevdb.analysis.agreement.judgments import Judgments


class Gaps:
    """Judgments of these categories, each in the set that `owner` numbers, such as its item or its lemma."""

    def __init__(self, judgments: Judgments, owner: Array, category: Array) -> None:
        self._owner = owner
        self._is_scored = not judgments.choices
        if self._is_scored:
            self._score = judgments.scores[category] - judgments.scores[0]
            return
        # A cell holds the equal choices of one set.
        self._cell, example = numbered(owner, category)
        first = second = np.empty(0, np.intp)
        if any(len(choice) > 1 for choice in judgments.choices):
            first, second = pairs_within(owner[example])
        overlap = judgments.overlap(category[example[first]], category[example[second]])
        self._overlapping = first[overlap > 0], second[overlap > 0], overlap[overlap > 0]

    def sums(self, weights: Array) -> Array:
        """Return for each judgment the weighted sum of its gaps to those of its set."""
        if self._is_scored:
            return squared_gap_sums(self._owner, self._score, weights)
        first, second, overlap = self._overlapping
        cells = np.bincount(self._cell, weights)
        alike = cells + np.bincount(first, cells[second] * overlap, len(cells))
        alike += np.bincount(second, cells[first] * overlap, len(cells))
        sums: Array = np.bincount(self._owner, weights)[self._owner] - alike[self._cell]
        return sums


def squared_gap_sums(owner: Array, score: Array, weights: Array) -> Array:
    """Return for each score the weighted sum of its squared differences from those with the same owner."""
    weighted = weights * score
    n = np.bincount(owner, weights)[owner]
    total = np.bincount(owner, weighted)[owner]
    squares = np.bincount(owner, weighted * score)[owner]
    sums: Array = (n * score - 2 * total) * score + squares
    return sums
