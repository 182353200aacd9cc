"""From scores to probabilities, and from probabilities to a precision that can be promised."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pdevdb.classify.features import Array

_PRIOR_STRENGTH = 0.1
_MODEL_LINES = 10  # the model's own confidence counts as this many lines of evidence
_FEWEST_LINES = 30  # a threshold that fewer lines pass promises nothing, unless they are a quarter of all


def probabilities_of(scores: Array) -> Array:
    """A softmax with one more choice, of score 0: a pattern that the classifier does not know. It gets what is left."""
    highest = scores.max(axis=1, keepdims=True).clip(0)
    odds = np.exp(scores - highest)
    return np.asarray(odds / (odds.sum(axis=1, keepdims=True) + np.exp(-highest)))


def highest_confidence(n_lines: int) -> float:
    """Laplace's rule of succession: the chance that the next line is right too, if all of a lemma's lines were.

    The logit alone would be certain of a lemma whose few lines all have one pattern, since it never sees a mistake.
    """
    return (n_lines + 1) / (n_lines + 2)


class Cases(NamedTuple):
    """One lemma's held-out lines."""

    signals: Array  # lines x patterns x coefficients
    is_known: Array  # lines x patterns: whether the classifier would know of the pattern without this line
    tags: Array

    def scores(self, coefficients: Array) -> Array:
        return np.where(self.is_known, self.signals @ coefficients, -np.inf)


def conditional_logit(lemmas: Sequence[Cases], prior: Array, lowest: Array) -> Array:
    """The coefficients that best explain the tags, drawn towards `prior` where there are few, and at least `lowest`."""
    from scipy.optimize import Bounds, minimize

    observed = np.zeros_like(prior)
    for cases in lemmas:
        lines = np.arange(len(cases.tags))
        observed += cases.is_known[lines, cases.tags] @ cases.signals[lines, cases.tags]
    # One row for each line and known pattern of all lemmas, since a loop over them in every step would be slow.
    signals = np.concatenate([cases.signals[cases.is_known] for cases in lemmas])
    n_known = np.concatenate([cases.is_known.sum(axis=1) for cases in lemmas])
    line = np.repeat(np.arange(len(n_known)), n_known)

    def loss(coefficients: Array) -> tuple[float, Array]:
        scores, highest, shift = signals @ coefficients, np.zeros(len(n_known)), coefficients - prior
        np.maximum.at(highest, line, scores)
        odds = np.exp(scores - highest[line])
        totals = np.bincount(line, odds, len(n_known)) + np.exp(-highest)
        total = _PRIOR_STRENGTH * shift @ shift / 2 + (highest + np.log(totals)).sum() - observed @ coefficients
        return total, _PRIOR_STRENGTH * shift + odds / totals[line] @ signals - observed

    return np.asarray(minimize(loss, prior, jac=True, bounds=Bounds(lowest), tol=1e-10).x)


def safe_precisions(confidence: Array, is_right: Array) -> tuple[Array, Array]:
    """Held-out confidences in rising order, and for each the best precision promised by a threshold at or below it.

    A threshold promises the precision of the held-out lines above it, less one standard error. It never
    promises more than their mean confidence, since a run of luck among the top few lines would not repeat.
    """
    order = np.argsort(-confidence, kind="stable")
    n_lines = np.arange(1, len(order) + 1)
    expected = confidence[order].cumsum() / n_lines
    observed = (is_right[order].cumsum() + _MODEL_LINES * expected) / (n_lines + _MODEL_LINES)
    estimate = np.minimum(observed, expected)
    promised = estimate - np.sqrt((estimate * (1 - estimate)).clip(0) / n_lines)
    promised[: min(_FEWEST_LINES, len(order) // 4)] = 0
    return confidence[order][::-1], np.maximum.accumulate(promised[::-1]).clip(0)
