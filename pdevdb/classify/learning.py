"""The lexical and encoder models: a linear classifier for one lemma, which follows from that lemma's data alone.

A line is scored against a pattern in three ways: by ridge regression on the tagged lines, by its likeness to the
implicature, and by its likeness to the dictionary's examples. Ridge regression says in closed form what it would
make of a line that was left out. From those honest scores, a conditional logit learns how far to trust each way,
given how many lines the pattern has. That yields calibrated probabilities, also for a pattern with no lines, and
the sum of three linear scorers is again one.
"""

from typing import NamedTuple

import numpy as np
from scipy import linalg

from pdevdb.classify.calibration import Cases, conditional_logit, highest_confidence, probabilities_of, safe_precisions
from pdevdb.classify.features import Array, Examples, Matrix, Space

_PENALTY = 0.5
_CONSTANT = 0.1  # the likeness that all lines share, which gives the regression its intercept
_SMOOTHING = 0.3
_BLOCK = 2000  # larger entries are fitted in blocks and averaged, so that time and memory grow in step with the lines
_RARE_PATTERN_BOOST = 0.25  # choosing by probability / lines ** this gains much macro F1 for almost no micro F1

# The logit's coefficients before any data, in the order of _signals: round figures from half of SemCor's verbs.
_PRIOR = np.array([2.5, 2, 1.3, 17, 6, 6, 0.85, 5, -1.5])
_PRIOR_SPREAD = np.array([2, 1, 1, 5, 3, 3, 0.3, 2, 2])
# Leaving a line out lowers its own pattern's count and score. A negative coefficient would read the tag from that.
_LOWEST = np.array([0, 0, 0, 0, 0, 0, 0.5, -np.inf, -np.inf])


class Dictionary(NamedTuple):
    """What an entry says of its patterns: implicatures and examples, a row for each."""

    rows: Examples
    pattern_ids: Array
    is_example: Array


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

    def probabilities(self, lines: Matrix) -> Array:
        """Return lines x patterns. What a row lacks of 1 is the chance of a pattern that is not known."""
        scores = lines.times(self.weights) + self.bias
        return probabilities_of(scores) * highest_confidence(self.n_lines.sum())

    def choose(self, lines: Examples) -> Choices:
        return choose(self.probabilities(self.space.place(lines)), self.n_lines)

    def safe_precision(self, confidence: Array) -> Array:
        """Return the highest precision that can be asked for with lines of this confidence still tagged."""
        places = np.searchsorted(self.confidences, confidence, side="right") - 1
        return np.asarray(self.precisions[places.clip(0)])


class Trained(NamedTuple):
    """A classifier, and what it makes of each of its training lines when that one is left out."""

    classifier: Classifier
    held_out: Choices
    tag_confidence: Array


def learn(lines: Examples, tags: Array, dictionary: Dictionary) -> Trained:
    """Return the classifier for these lines, whose tags are pattern ids."""
    space = Space.fit(lines, dictionary.rows)
    return learn_in(space, space.place(lines), tags, dictionary)


def learn_in(space: Space, lines: Matrix, tags: Array, dictionary: Dictionary) -> Trained:
    """Return the classifier for lines that already have their place in a space."""
    patterns, numbers = np.unique(np.concatenate([tags, dictionary.pattern_ids]), return_inverse=True)
    tagged, described = np.split(numbers, [len(tags)])
    targets, belongs = np.split(np.eye(len(patterns))[numbers], [len(tags)])
    n_lines = np.bincount(tagged, minlength=len(patterns))
    n_others = n_lines - targets
    has_dictionary = described.size > 0

    ridge, intercept, ridge_scores = ridge_regression(lines, targets)
    prototypes = [_prototypes(space, dictionary, belongs, is_example) for is_example in (False, True)]
    scores = np.stack([ridge_scores, *map(lines.times, prototypes)], axis=-1)
    is_known = (n_others > 0) | belongs.any(axis=0)
    cases = Cases(_signals(scores, n_others, has_dictionary), is_known, tagged)
    trust = conditional_logit(cases, _PRIOR, _PRIOR_SPREAD, _LOWEST)

    of_way = trust[:3, None] + trust[3:6, None] / np.sqrt(n_lines + 1)
    weights = np.einsum("wcp,wp->cp", [ridge, *prototypes], of_way.astype(np.float32))
    bias = _signals(np.outer(intercept, [1, 0, 0]), n_lines, has_dictionary) @ trust

    probabilities = probabilities_of(cases.scores(trust)) * highest_confidence(len(tags))
    held_out = choose(probabilities, n_others)
    is_right = (held_out.best == tagged) & (held_out.confidence > 0)
    curve = safe_precisions(held_out.confidence, is_right)
    classifier = Classifier(list(patterns), n_lines, space, weights, bias, *curve)
    return Trained(classifier, held_out, probabilities[np.arange(len(tags)), tagged])


def choose(probabilities: Array, n_lines: Array) -> Choices:
    """Return each line's two best patterns, leaning slightly towards those with few lines."""
    leaning = probabilities / np.maximum(n_lines, 1) ** _RARE_PATTERN_BOOST
    order = np.argsort(-leaning, axis=1, kind="stable")[:, :2]
    best = order[:, 0]
    return Choices(best, order[:, -1], probabilities[np.arange(len(best)), best])


def _signals(scores: Array, n_lines: Array, has_dictionary: bool) -> Array:
    """Return each way's score, the same weighing more for a rare pattern, the pattern's frequency, and a constant.

    The constant sets the odds against a pattern that is not known at all, so a lemma with a dictionary has its own.
    """
    if_rare = scores / np.sqrt(n_lines + 1)[..., None]
    constant = np.full(n_lines.shape, has_dictionary)
    rest = np.stack([np.log(n_lines + _SMOOTHING), constant, ~constant], axis=-1)
    return np.concatenate([scores, if_rare, rest], axis=-1)


def ridge_regression(lines: Matrix, targets: Array) -> tuple[Array, Array, Array]:
    """Return weights, intercepts, and each line's scores by the fit without it. A rare pattern's lines weigh more."""
    counts = targets.sum(axis=0)
    penalty = _PENALTY * np.sqrt(targets @ counts / counts[counts > 0].mean())
    n_blocks = -(-len(targets) // _BLOCK)
    by_pattern = np.argsort(targets.argmax(axis=1), kind="stable")
    amounts = np.zeros_like(targets)
    own_pull = np.zeros_like(targets)
    for first in range(n_blocks):
        rows = by_pattern[first::n_blocks]
        inverse = linalg.inv(lines.take(rows).gram() + _CONSTANT + np.diag(penalty[rows]))
        amounts[rows] = inverse @ targets[rows] / n_blocks
        own_pull[rows] = amounts[rows] * (1 / np.diag(inverse) - penalty[rows])[:, None]
    weights = lines.combine_rows(amounts)
    intercept = _CONSTANT * amounts.sum(axis=0)
    return weights, intercept, lines.times(weights) + intercept - own_pull


def _prototypes(space: Space, dictionary: Dictionary, belongs: Array, is_example: bool) -> Array:
    """Return a direction for each pattern, from its implicature or from its examples."""
    rows = np.flatnonzero(dictionary.is_example == is_example)
    if not rows.size:
        return np.zeros((space.centre.size + len(space.features), belongs.shape[1]), np.float32)
    vectors, features = dictionary.rows.take(rows)
    if not is_example:
        vectors[:, 1] = vectors[:, 0]  # the whole implicature is what the target means
    # Dictionary prose is unlike corpus lines, so only what sets a pattern apart from the others counts.
    placed = space.place(Examples(vectors - vectors.mean(axis=0) + space.centre, features))
    counts = belongs[rows].sum(axis=0)
    return placed.combine_rows(belongs[rows] / np.sqrt(counts.clip(1)))
