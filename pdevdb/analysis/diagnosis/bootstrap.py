"""What merging patterns does to best-pattern agreement, with a bootstrap over KWICs."""

import math
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from pdevdb.analysis.agreement.arrays import Array, ratio
from pdevdb.analysis.agreement.judgments import FEWEST_UNITS, Judgments

# The sample itself and 1,999 resamples, stacked in blocks. Products of blocks are too small for BLAS to start
# threads, which would cost many times what they save.
_SAMPLES = (40, 50)
# More KWICs than this are dealt into as many groups, and the groups are resampled.
_MOST_GROUPS = 200


class Gain(NamedTuple):
    """NaN stands for a figure that is undefined."""

    n_kwics: int = 0
    raw_before: float = np.nan
    raw_after: float = np.nan
    agreement_before: float = np.nan
    agreement_after: float = np.nan
    gain: float = np.nan
    low: float = np.nan
    high: float = np.nan


class Choices:
    """One lemma's best patterns, on the KWICs that two or more annotators judged."""

    def __init__(self, judgments: Judgments, rows: slice, seed: int) -> None:
        categories, category = np.unique(judgments.category[rows], return_inverse=True)
        kwic = judgments.unit[rows] - judgments.unit[rows][0]
        counts = np.bincount(kwic * len(categories) + category, minlength=(kwic[-1] + 1) * len(categories))
        counts = counts.reshape(-1, len(categories)).astype(float)
        sets = [judgments.choices[number] for number in categories.tolist()]
        self._patterns = sorted(frozenset().union(*sets))
        self._members = np.array([[pattern in chosen for pattern in self._patterns] for chosen in sets], float)
        self._counts = counts[counts.sum(axis=1) > 1]
        self._n_annotators = self._counts.sum(axis=1)
        self._weights = _resamples(len(self._counts), seed)
        self._totals = self._resampled(self._counts)
        self._before = self._agreement(self._members)

    def gain(self, patterns: Collection[str]) -> Gain:
        merged = np.array([pattern in patterns for pattern in self._patterns])
        after_merge = np.column_stack((self._members[:, ~merged], self._members[:, merged].any(axis=1)))
        (raw_before, before), (raw_after, after) = self._before, self._agreement(after_merge)
        gains = (after - before).round(12) + 0  # adding 0 turns -0.0 into 0.0
        resampled = np.sort(gains[1:][~np.isnan(gains[1:])])
        low = high = np.nan
        if len(self._counts) >= FEWEST_UNITS and len(resampled):
            tail = len(resampled) // 40
            low, high = resampled[tail], resampled[-1 - tail]
        return Gain(len(self._counts), raw_before, raw_after, before[0], after[0], gains[0], low, high)

    def _agreement(self, members: Array) -> tuple[float, Array]:
        """Raw agreement, and corrected agreement in the sample and then in each resample."""
        sizes = members.sum(axis=1)
        gaps = 1 - members @ members.T / np.maximum.outer(sizes, sizes)
        within = np.einsum("ij,ij->i", self._counts @ gaps, self._counts)
        others = self._n_annotators - 1
        observed = self._resampled(within / others) * (self._resampled(self._n_annotators) - 1)
        expected = np.einsum("...j,...j", self._totals @ gaps, self._totals)
        return float(1 - ratio(within.sum(), self._n_annotators @ others)), 1 - ratio(observed, expected).ravel()

    def _resampled(self, per_kwic: Array) -> Array:
        n_groups = self._weights.shape[-1]
        if len(per_kwic) > n_groups:
            per_kwic = np.array([per_kwic[group::n_groups].sum(axis=0) for group in range(n_groups)])
        totals: Array = self._weights @ per_kwic
        return totals


@lru_cache(maxsize=16)
def _resamples(n_kwics: int, seed: int) -> Array:
    """How often each KWIC or group is drawn: once in the first row, which is the sample itself."""
    n = min(n_kwics, _MOST_GROUPS)
    n_samples = math.prod(_SAMPLES)
    drawn = np.random.default_rng(seed).integers(max(n, 1), size=(n_samples, n))
    drawn[0] = np.arange(n)
    counts = np.bincount((drawn + n * np.arange(n_samples)[:, None]).ravel(), minlength=n_samples * n)
    return counts.reshape(*_SAMPLES, n).astype(float)
