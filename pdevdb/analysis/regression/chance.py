"""How much of the variance the lemmas would explain by chance alone."""

import math

import numpy as np
from numpy.typing import NDArray
from scipy.special import fdtrc

from pdevdb.analysis.regression.design import Floats


class KwicSums:
    """For each KWIC, a number for its lemma, its number of rows `n`, their `total` and the sum of their `squares`."""

    def __init__(self, lemma: NDArray[np.integer], n: Floats, total: Floats, squares: Floats) -> None:
        lemmas, self._lemma = np.unique(lemma, return_inverse=True)
        self._n_lemmas = len(lemmas)
        self._n = n
        self._total = total
        self._squares = squares

    def lemma_cost(self) -> float:
        """Return how many degrees of freedom a lemma costs in an adjusted R², or NaN if no lemma has two KWICs.

        It is 1 for independent rows. The rows of one KWIC are alike, so a lemma's mean strays further by chance, and
        the cost is the mean square between its KWICs over the variance of its rows.
        """
        degrees = len(self._n) - self._n_lemmas
        if not degrees:
            return math.nan
        of_lemmas = (self._by_lemma(self._total) ** 2 / self._by_lemma(self._n)).sum()
        between_kwics = (self._total**2 / self._n).sum() - of_lemmas
        within_lemmas = self._squares.sum() - of_lemmas
        mean_square = max(between_kwics, 0) / degrees
        variance = (within_lemmas + self._n_lemmas * mean_square) / self._n.sum()
        if variance < 1e-9:
            return 1
        return round(float(mean_square / variance), 6)  # or the order of summing would show

    def lemma_p_value(self) -> float | None:
        """Return the F test of whether lemmas differ by more than the KWICs within them do."""
        mean = self._total / self._n
        lemma_mean = (self._by_lemma(mean) / np.bincount(self._lemma))[self._lemma]
        within = ((mean - lemma_mean) ** 2).sum()
        degrees = self._n_lemmas - 1, len(mean) - self._n_lemmas
        if not all(degrees) or within < 1e-9:
            return None
        between = ((lemma_mean - mean.mean()) ** 2).sum()
        ratio = (between / degrees[0]) / (within / degrees[1])
        return round(float(fdtrc(*degrees, ratio)), 6)

    def _by_lemma(self, values: Floats) -> Floats:
        return np.bincount(self._lemma, values).astype(float)
