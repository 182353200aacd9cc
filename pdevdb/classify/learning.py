"""The lexical and encoder models: a linear classifier for each lemma.

A line is scored against a pattern in three ways: by ridge regression on the tagged lines, by its likeness to the
implicature, and by its likeness to the dictionary's examples. Ridge regression says in closed form what it would
make of a line that was left out. From those honest scores, one conditional logit for all lemmas learns how far to
trust each way, given how many lines the pattern has. That yields calibrated probabilities, also for a pattern
with no lines, and the sum of three linear scorers is again one.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
from scipy import linalg

from pdevdb.classify.calibration import Cases, conditional_logit, highest_confidence, probabilities_of, safe_precisions
from pdevdb.classify.features import Array, Examples, Matrix, Space

_PENALTY = 0.3
_CONSTANT = 0.1  # the likeness that all lines share, which gives the regression its intercept
_SMOOTHING = 0.3
_BLOCK = 2000  # larger entries are fitted in blocks and averaged, so that time and memory grow in step with the lines
_RARE_PATTERN_BOOST = 0.25  # choosing by probability / lines ** this gains much macro F1 for almost no micro F1

# The logit's coefficients before any data, in the order of _signals: round figures from SemCor's training lines.
_PRIOR = np.array([1.5, 1, 1, 22, 10, 8, 0.8, 5, -1.5])
# Leaving a line out lowers its own pattern's count and score. A negative coefficient would read the tag from that.
_LOWEST = np.array([0, 0, 0, 0, 0, 0, 0.5, -np.inf, -np.inf])


class Entry(NamedTuple):
    """A lemma's patterns, with its tagged lines and the dictionary's descriptions. Tags index into `patterns`."""

    patterns: list[str]
    lines: Examples
    tags: Array
    dictionary: Examples
    described: Array
    is_example: Array

    def take(self, rows: Array) -> "Entry":
        return self._replace(lines=self.lines.take(rows), tags=self.tags[rows])


class Choices(NamedTuple):
    """For each line, indices into the patterns. With one pattern, the runner-up is the best again."""

    best: Array
    runner_up: Array
    confidence: Array


class Classifier(NamedTuple):
    patterns: list[str]
    n_lines: Array
    space: Space
    weights: Array
    bias: Array
    # The held-out lines' confidences in rising order, and the precision that is safe from each one up.
    confidences: Array
    precisions: Array

    def choose(self, lines: Examples) -> Choices:
        scores = self.space.place(lines).times(self.weights) + self.bias
        return _choose(probabilities_of(scores) * highest_confidence(self.space.n_lines), self.n_lines)

    def safe_precision(self, confidence: Array) -> Array:
        """The highest precision that can be asked for with lines of this confidence still tagged."""
        return np.asarray(self.precisions[(np.searchsorted(self.confidences, confidence, side="right") - 1).clip(0)])


class Trained(NamedTuple):
    """A classifier, and what it makes of each of its training lines when that one is left out."""

    classifier: Classifier
    held_out: Choices
    tag_confidence: Array


class _Scorers(NamedTuple):
    space: Space
    weights: Array  # columns x patterns x ways
    intercepts: Array  # patterns x ways
    held_out: Cases
    others: Array  # lines x patterns: how many other lines have the pattern


def learn(entries: Mapping[str, Entry]) -> Iterator[tuple[str, Trained]]:
    scorers = {lemma: _scorers(entry) for lemma, entry in entries.items()}
    trust = conditional_logit([scorer.held_out for scorer in scorers.values()], _PRIOR, _LOWEST)
    for lemma, entry in entries.items():
        yield lemma, _combine(entry, scorers.pop(lemma), trust)  # so that storing can have its memory


def _signals(entry: Entry, scores: Array, n_lines: Array) -> Array:
    """Each way's score, the same again weighing more for a rare pattern, the pattern's frequency, and a constant.

    The constant sets the odds against a pattern that is not known at all, so a lemma with a dictionary has its own.
    """
    has_dictionary = np.full(n_lines.shape, entry.described.size > 0)
    rest = np.stack([np.log(n_lines + _SMOOTHING), has_dictionary, ~has_dictionary], axis=-1)
    return np.concatenate([scores, scores / np.sqrt(n_lines + 1)[..., None], rest], axis=-1)


def _combine(entry: Entry, scorers: _Scorers, trust: Array) -> Trained:
    n_lines = np.bincount(entry.tags, minlength=len(entry.patterns))
    n_ways = scorers.weights.shape[2]
    of_way = trust[:n_ways] + trust[n_ways : 2 * n_ways] / np.sqrt(n_lines + 1)[:, None]
    weights = np.einsum("cpw,pw->cp", scorers.weights, of_way.astype(np.float32))
    bias = _signals(entry, scorers.intercepts, n_lines) @ trust

    probabilities = probabilities_of(scorers.held_out.scores(trust)) * highest_confidence(len(entry.tags))
    held_out = _choose(probabilities, scorers.others)
    curve = safe_precisions(held_out.confidence, (held_out.best == entry.tags) & (held_out.confidence > 0))
    classifier = Classifier(entry.patterns, n_lines, scorers.space, weights, bias, *curve)
    return Trained(classifier, held_out, probabilities[np.arange(len(entry.tags)), entry.tags])


def _choose(probabilities: Array, n_lines: Array) -> Choices:
    order = np.argsort(-probabilities / np.maximum(n_lines, 1) ** _RARE_PATTERN_BOOST, axis=1, kind="stable")[:, :2]
    return Choices(order[:, 0], order[:, -1], probabilities[np.arange(len(order)), order[:, 0]])


def _scorers(entry: Entry) -> _Scorers:
    space = Space.fit(entry.lines, entry.dictionary)
    lines = space.place(entry.lines)
    targets = np.eye(len(entry.patterns))[entry.tags]
    ridge, intercept, held_out = ridge_regression(lines, targets)
    prototypes = [_prototypes(space, entry, is_example) for is_example in (False, True)]
    others = targets.sum(axis=0) - targets
    signals = _signals(entry, np.stack([held_out, *map(lines.times, prototypes)], axis=2), others)
    is_known = (others > 0) | np.isin(np.arange(len(entry.patterns)), entry.described)
    return _Scorers(
        space,
        np.stack([ridge, *prototypes], axis=2),
        np.stack([intercept, 0 * intercept, 0 * intercept], axis=1),
        Cases(signals, is_known, entry.tags),
        others,
    )


def ridge_regression(lines: Matrix, targets: Array) -> tuple[Array, Array, Array]:
    """Weights, intercepts, and each line's scores by the fit without it. A rare pattern's lines weigh more."""
    counts = targets.sum(axis=0)
    penalty = _PENALTY * np.sqrt(targets @ counts / counts[counts > 0].mean())
    n_blocks = -(-len(targets) // _BLOCK)
    by_pattern = np.argsort(targets.argmax(axis=1), kind="stable")
    amounts, own_pull = np.zeros_like(targets), np.zeros_like(targets)
    for rows in (by_pattern[first::n_blocks] for first in range(n_blocks)):
        inverse = linalg.inv(lines.take(rows).gram() + _CONSTANT + np.diag(penalty[rows]))
        amounts[rows] = inverse @ targets[rows] / n_blocks
        own_pull[rows] = amounts[rows] * (1 / np.diag(inverse) - penalty[rows])[:, None]
    weights, intercept = lines.combine_rows(amounts), _CONSTANT * amounts.sum(axis=0)
    return weights, intercept, lines.times(weights) + intercept - own_pull


def _prototypes(space: Space, entry: Entry, is_example: bool) -> Array:
    """A direction for each pattern, from its implicature or from its examples."""
    rows = np.flatnonzero(entry.is_example == is_example)
    if not rows.size:
        return np.zeros((space.centre.size + len(space.features), len(entry.patterns)), np.float32)
    vectors, features = entry.dictionary.take(rows)
    if not is_example:
        vectors[:, 1] = vectors[:, 0]  # the whole implicature is what the target means
    # Dictionary prose is unlike corpus lines, so only what sets a pattern apart from the others counts.
    placed = space.place(Examples(vectors - vectors.mean(axis=0) + space.centre, features))
    belongs = np.eye(len(entry.patterns))[entry.described[rows]]
    return placed.combine_rows(belongs / np.sqrt(belongs.sum(axis=0).clip(1)))
