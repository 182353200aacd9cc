"""What merging patterns does to best-pattern agreement, with an interval over KWICs and annotators."""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from pdevdb.analysis.agreement.arrays import Array, ratio
from pdevdb.analysis.agreement.judgments import FEWEST_UNITS, Judgments

_SAMPLES = 2000  # the sample itself and 1,999 resamples
_MOST_GROUPS = 200  # More KWICs than this are dealt into as many groups, and the groups are resampled.
_REACH = 1.96  # standard errors, for 95%


class Gain(NamedTuple):
    """NaN stands for a figure that is undefined."""

    n_kwics: int = 0
    n_annotators: int = 0
    raw_before: float = np.nan
    raw_after: float = np.nan
    agreement_before: float = np.nan
    agreement_after: float = np.nan
    gain: float = np.nan
    low: float = np.nan
    high: float = np.nan


class _Agreement(NamedTuple):
    raw: float
    resampled: Array  # corrected agreement in the sample, and then in each resample of the KWICs
    without_one: Array  # the same without each annotator


class Choices:
    """One lemma's best patterns, on the KWICs that two or more annotators judged."""

    def __init__(self, judgments: Judgments, rows: slice, seed: int) -> None:
        unit = judgments.unit[rows] - judgments.unit[rows][0]
        is_compared = np.bincount(unit)[unit] > 1
        kwics, self._kwic = np.unique(unit[is_compared], return_inverse=True)
        annotators, self._annotator = np.unique(judgments.annotator[rows][is_compared], return_inverse=True)
        categories, self._category = np.unique(judgments.category[rows][is_compared], return_inverse=True)
        self._n_annotators = len(annotators)

        sets = [judgments.choices[number] for number in categories.tolist()]
        self._patterns = sorted(frozenset().union(*sets))
        self._members = np.array([[pattern in chosen for pattern in self._patterns] for chosen in sets], float)

        self._counts = np.zeros((len(kwics), len(categories)))
        np.add.at(self._counts, (self._kwic, self._category), 1)
        self._sizes = self._counts.sum(axis=1)
        self._weights = _resamples(len(kwics), seed)
        self._totals = self._resampled(self._counts)
        self._totals_without = self._counts.sum(axis=0) - self._lost_choices()
        self._before = self._agreement(self._members) if len(kwics) else None

    def gain(self, patterns: Collection[str]) -> Gain:
        if self._before is None:
            return Gain()
        merged = np.array([pattern in patterns for pattern in self._patterns])
        members = np.column_stack((self._members[:, ~merged], self._members[:, merged].any(axis=1)))
        before, after = self._before, self._agreement(members)
        gains = (after.resampled - before.resampled).round(12) + 0  # adding 0 turns -0.0 into 0.0
        low, high = self._interval(gains, after.without_one - before.without_one)
        return Gain(
            n_kwics=len(self._counts),
            n_annotators=self._n_annotators,
            raw_before=before.raw,
            raw_after=after.raw,
            agreement_before=before.resampled[0],
            agreement_after=after.resampled[0],
            gain=gains[0],
            low=low,
            high=high,
        )

    def _interval(self, gains: Array, without_one: Array) -> tuple[float, float]:
        """Return the percentile interval over KWICs, each side widened by the jackknife's error over annotators."""
        gain = gains[0]
        resampled = np.sort(gains[1:][~np.isnan(gains[1:])])
        if len(self._counts) < FEWEST_UNITS or not len(resampled):
            return np.nan, np.nan
        tail = len(resampled) // 40
        defined = without_one[~np.isnan(without_one)]
        reach = _REACH * np.sqrt((len(defined) - 1) * defined.var()) if len(defined) else 0
        low = gain - np.hypot(gain - resampled[tail], reach)
        high = gain + np.hypot(resampled[-1 - tail] - gain, reach)
        return round(low, 12) + 0, round(high, 12) + 0

    def _agreement(self, members: Array) -> _Agreement:
        set_sizes = members.sum(axis=1)
        gaps = 1 - members @ members.T / np.maximum.outer(set_sizes, set_sizes)
        apart = self._counts @ gaps  # how far each possible choice lies from all those made on a KWIC
        within = (apart * self._counts).sum(axis=1)
        per_kwic = within / (self._sizes - 1)
        raw = 1 - within.sum() / (self._sizes @ (self._sizes - 1))
        resampled = _corrected(self._resampled(per_kwic), self._totals, gaps)

        # What each choice's KWIC would add to the observed disagreement without it: nothing, if one choice is left.
        remaining = within[self._kwic] - 2 * apart[self._kwic, self._category]
        per_kwic_without = np.nan_to_num(ratio(remaining, self._sizes[self._kwic] - 2))
        change = np.bincount(self._annotator, per_kwic_without - per_kwic[self._kwic])
        return _Agreement(float(raw), resampled, _corrected(per_kwic.sum() + change, self._totals_without, gaps))

    def _lost_choices(self) -> Array:
        """Return the choices that go with each annotator: their own, and any that is then alone on its KWIC."""
        lost = np.zeros((self._n_annotators, self._counts.shape[1]))
        in_pair = self._sizes[self._kwic] == 2
        np.add.at(lost, (self._annotator[~in_pair], self._category[~in_pair]), 1)
        np.add.at(lost, self._annotator[in_pair], self._counts[self._kwic[in_pair]])
        return lost

    def _resampled(self, per_kwic: Array) -> Array:
        n_groups = self._weights.shape[-1]
        if len(per_kwic) > n_groups:
            per_kwic = np.array([per_kwic[group::n_groups].sum(axis=0) for group in range(n_groups)])
        totals: Array = self._weights @ per_kwic
        return totals


def _corrected(observed: Array, totals: Array, gaps: Array) -> Array:
    """Return agreement beyond chance for each row of totals, which counts the choices by category."""
    expected = ((totals @ gaps) * totals).sum(axis=1)
    return 1 - ratio(observed * (totals.sum(axis=1) - 1), expected)


@lru_cache(maxsize=16)
def _resamples(n_kwics: int, seed: int) -> Array:
    """Return how often each KWIC or group is drawn: once in the first row, which is the sample itself."""
    n = min(n_kwics, _MOST_GROUPS)
    drawn = np.random.default_rng(seed).integers(max(n, 1), size=(_SAMPLES, n))
    drawn[0] = np.arange(n)
    cells = drawn + n * np.arange(_SAMPLES)[:, None]
    return np.bincount(cells.ravel(), minlength=_SAMPLES * n).reshape(_SAMPLES, n).astype(float)
