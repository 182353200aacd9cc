"""From the probabilities of untagged lines to shares and an accuracy, with 95% intervals.

The tagged lines are no random sample, so nothing is counted from them on behalf of the others. The constants were
chosen by simulation on half of SemCor's verbs.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from pdevdb.classify.features import Array

_Z = 1.96
_LOPSIDED = 3  # how much error comes with each unit of `Sample.lopsidedness`
_REWEIGHINGS = 10
_FEWEST_LINES = 10


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


class Sample(NamedTuple):
    """The lines that a classifier has learnt from."""

    patterns: list[str]
    n_lines: Array  # of each pattern
    lopsidedness: float  # the squared distance between their mean and the untagged lines' mean, beyond chance


def accuracy(confidence: Array, sample: Sample) -> Estimate | None:
    """Return the share of the guesses that are right, or None if the tags cannot tell yet."""
    if sample.n_lines.sum() < _FEWEST_LINES or np.count_nonzero(sample.n_lines) < 2:
        return None
    expected = confidence.mean()
    low, high = wilson(expected, 1 / (_error_of(sample) + 1 / len(confidence)))
    return Estimate(float(expected), float(low), float(high))


def untagged_counts(probabilities: Array, sample: Sample) -> dict[str, Array]:
    """Return how many of the untagged lines each pattern has, with a lower and an upper bound."""
    expected = probabilities.mean(axis=0).clip(1e-9, 1 - 1e-9)
    # The more of a pattern's variance the classifier explains, the less it matters which lines were tagged.
    unexplained = (probabilities * (1 - probabilities)).mean(axis=0) / (expected * (1 - expected))
    worth = 1 / (unexplained * _error_of(sample) + 1 / len(probabilities))
    share = expected / expected.sum()
    bounds = [*wilson(expected, worth), *wilson(_reweighed(probabilities, sample.n_lines), worth), share]
    shares = np.column_stack([share, np.min(bounds, axis=0), np.max(bounds, axis=0)])
    return dict(zip(sample.patterns, len(probabilities) * shares, strict=True))


def corpus_shares(tagged: Mapping[str, float], untagged: Mapping[str, Array]) -> dict[str, Estimate]:
    """Return each pattern's share of the lines that have one, allowing also for the lines being a sample.

    Both arguments count lines by their tag. An untagged count comes with its two bounds.
    """
    patterns = sorted({*tagged, *untagged} - {"unclassified", "not_this_verb"})
    if not patterns:
        return {}
    counts = np.stack([tagged.get(pattern, 0) + untagged.get(pattern, np.zeros(3)) for pattern in patterns], axis=1)
    total = counts[0].sum()
    share, low, high = counts / total
    sample_low, sample_high = wilson(share, total)
    low = share - np.hypot(share - low, share - sample_low)
    high = share + np.hypot(high - share, sample_high - share)
    rows = np.column_stack([share, low, high]).clip(0, 1).tolist()
    return dict(zip(patterns, map(Estimate._make, rows), strict=True))


def wilson(share: Array, n_lines: Array | float) -> tuple[Array, Array]:
    """Return Wilson's bounds for a share among so many random lines."""
    pull = _Z**2 / n_lines
    centre = (share + pull / 2) / (1 + pull)
    reach = np.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return centre - reach, centre + reach


def _error_of(sample: Sample) -> float:
    """Return the variance, for each unit of p(1 - p), that comes of the tagged lines being few or unlike the rest."""
    return float(1 / sample.n_lines.sum() + _LOPSIDED * sample.lopsidedness)


def _reweighed(probabilities: Array, n_lines: Array) -> Array:
    """Return the shares if the patterns' frequencies among the tags are not believed, by expectation-maximisation."""
    among_tags = (n_lines + 0.3) / (n_lines + 0.3).sum()
    shares = among_tags
    for _ in range(_REWEIGHINGS):
        weighed = probabilities * shares / among_tags + 1e-12
        shares = (weighed / weighed.sum(axis=1, keepdims=True)).mean(axis=0)
    return np.asarray(shares)
