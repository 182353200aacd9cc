"""From scores to probabilities, and from probabilities to a precision that can be promised."""

from typing import NamedTuple

import numpy as np

from pdevdb.classify.features import Array

_MODEL_LINES = 10  # the model's own confidence counts as this many lines of evidence
_FEWEST_LINES = 30  # a threshold that fewer lines pass promises nothing, unless they are a quarter of all


def probabilities_of(scores: Array) -> Array:
    """Return a softmax with one more choice, of score 0, which gets what is left: a pattern that is not known."""
    highest = scores.max(axis=1, keepdims=True).clip(0)
    odds = np.exp(scores - highest)
    return np.asarray(odds / (odds.sum(axis=1, keepdims=True) + np.exp(-highest)))


def highest_confidence(n_lines: int) -> float:
    """Return the chance that the next line is right too if all of a lemma's were, by Laplace's rule of succession.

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


def conditional_logit(cases: Cases, prior: Array, spread: Array, lowest: Array) -> Array:
    """Return the coefficients that best explain the tags, given a normal prior, and are at least `lowest`."""
    from scipy.optimize import Bounds, minimize

    lines = np.arange(len(cases.tags))
    observed = cases.is_known[lines, cases.tags] @ cases.signals[lines, cases.tags]

    def loss(shift: Array) -> tuple[float, Array]:
        """Return minus the log posterior and its gradient. `shift` is the distance from the prior, in spreads."""
        coefficients = prior + spread * shift
        scores = cases.scores(coefficients)
        highest = scores.max(axis=1, keepdims=True).clip(0)
        odds = np.exp(scores - highest)
        totals = odds.sum(axis=1, keepdims=True) + np.exp(-highest)
        expected = np.tensordot(odds / totals, cases.signals)
        misfit = (highest + np.log(totals)).sum() - observed @ coefficients
        return misfit + shift @ shift / 2, shift + spread * (expected - observed)

    found = minimize(loss, np.zeros_like(prior), jac=True, bounds=Bounds((lowest - prior) / spread), tol=1e-6)
    return np.asarray(prior + spread * found.x)


def safe_precisions(confidence: Array, is_right: Array) -> tuple[Array, Array]:
    """Return the confidences in rising order, and for each the best precision that a threshold up to it promises.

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
