"""Each annotator's agreement with the rest, and whether they answer at random, always alike or the wrong way round."""

from typing import NamedTuple

import numpy as np

from pdevdb.analysis.agreement.arrays import Array, ratio
from pdevdb.analysis.agreement.judgments import Judgments
from pdevdb.analysis.annotators import FEWEST_TO_FLAG, NEAR_CHANCE
from pdevdb.analysis.annotators.against import ROUNDING, Comparer, Disagreements, Score, score

_ERRORS = 2.6  # How many standard errors are beyond luck: 99.5%, one-sided.
_ALIKE = 0.9  # An annotator is always alike who repeats one answer this often in a lemma.
# A mean gap that is wide: the share of tags that differ, or the squared share of the range of scores.
_WIDE_TAG_GAP = 0.4
_WIDE_SCORE_GAP = 0.3**2
_MOST_TAGS = 0.55  # More than one random annotator among the others could account for.


class Standing(NamedTuple):
    """One entry per scope."""

    score: Score
    others: Array  # The others' agreement among themselves.
    flag: Array  # A word, or None.


class Assessor:
    """Assesses the annotators of items that have two or more judgments."""

    def __init__(self, judgments: Judgments) -> None:
        self._judgments = judgments
        comparer = Comparer(judgments)
        self._gaps = comparer.disagreements(np.ones(len(judgments.item), bool))
        self.worker = comparer.worker
        self.lemma = judgments.lemma[comparer.judgment_of_worker]
        self.annotator = judgments.annotator[comparer.judgment_of_worker]
        self._n_judged = np.bincount(self.worker)
        self._expected = np.bincount(self.worker, self._gaps.expected)
        self._others, self._n_others = _among_others(comparer, self._gaps, self.lemma)
        self._n_commonest = np.zeros(len(self.lemma), np.intp)
        np.maximum.at(self._n_commonest, comparer.worker_of_answer, np.bincount(comparer.answer))

    def in_study(self) -> Standing:
        """Return each annotator's standing, by their number."""
        return self._standing(self.annotator)

    def in_lemmas(self) -> Standing:
        """Return the standing of each annotator in each lemma, in the order of `self.annotator` and `self.lemma`."""
        return self._standing(np.arange(len(self.annotator)))

    def _standing(self, scope: Array) -> Standing:
        def total(values: Array) -> Array:
            return np.bincount(scope, values)

        scope_of_judgment = scope[self.worker]
        own = score(scope_of_judgment, self._judgments.unit, self._gaps.observed, self._gaps.expected)
        weight = np.where(np.isnan(self._others), 0, self._expected)
        others = ratio(total(np.nan_to_num(self._others) * weight), total(weight))

        # The others' figure has an error too, which is judged by how many pairs of judgments it rests on.
        n_judged = total(self._n_judged)
        error_of_lag = own.std_error * np.sqrt(1 + ratio(n_judged, total(self._n_others) / 2))
        # Few KWICs give an unsure error, which Student's t allows for in about this way.
        errors = _ERRORS * (1 + 2 / np.maximum(own.n_kwics - 1, 1))
        lag = others - own.agreement
        is_lagging = (others > NEAR_CHANCE) & (lag > others / 2)
        is_behind = is_lagging & (lag > errors * error_of_lag)
        # Being always alike is evidence in itself, so the lag need not be as sure.
        seems_behind = is_lagging & (lag > errors * error_of_lag / 2)
        luck = errors * own.std_error
        is_near_chance = own.agreement < np.maximum(NEAR_CHANCE, luck)

        # An annotator's first answer in a lemma repeats nothing.
        n_later = total(self._n_judged - 1)
        is_alike = (total(self._n_commonest - 1) >= _ALIKE * n_later) & (n_later >= FEWEST_TO_FLAG - 1)
        mean_gap = ratio(np.bincount(scope_of_judgment, self._gaps.observed), n_judged)
        is_far = self._is_far(mean_gap, has_one_other=np.isnan(others))
        is_suspect = is_near_chance & (own.n_kwics >= FEWEST_TO_FLAG)

        flag = np.full(len(others), None)
        flag[is_suspect & is_behind] = "random"
        flag[is_suspect & is_behind & (own.agreement + luck < -NEAR_CHANCE)] = "contrary"
        flag[is_suspect & is_alike & (seems_behind | is_far)] = "constant"
        return Standing(own, others, flag)

    def _is_far(self, mean_gap: Array, has_one_other: Array) -> Array:
        """Say whose answers lie so far from the others' that being always alike stands out, whatever the rest do."""
        if self._judgments.choices:
            return mean_gap >= np.where(has_one_other, _WIDE_TAG_GAP, _MOST_TAGS)
        scores = self._judgments.scores
        # Two neighbouring points that happen to be the only ones in use are not far apart.
        span = max(scores[-1] - scores[0], 3 * np.diff(scores).min(initial=np.inf))
        is_far: Array = has_one_other & (mean_gap >= _WIDE_SCORE_GAP * span**2)
        return is_far


def _among_others(comparer: Comparer, gaps: Disagreements, lemma: Array) -> tuple[Array, Array]:
    """Return for each worker the others' agreement in the lemma, and on how many judgments it rests.

    Both are the lemma's sums less the worker's own part, so nothing is worked out once for each annotator.
    """

    def less_own(of_lemma: Array, lost: Array) -> Array:
        left: Array = np.bincount(lemma, of_lemma)[lemma] - lost
        return left

    def by_worker(values: Array) -> Array:
        return np.bincount(comparer.worker, values)

    def by_owner(of_answers: Array) -> Array:
        return np.bincount(comparer.worker_of_answer, of_answers)

    # An item's judgments add `on_item` to the observed gaps, and `left` without one of them. A lone one adds nothing.
    has_pair_left = gaps.n_others > 1
    on_item = np.bincount(comparer.item, gaps.observed)[comparer.item]
    left = has_pair_left * (on_item - 2 * gaps.observed) * gaps.n_others / np.maximum(gaps.n_others - 1, 1)
    observed = less_own(by_worker(gaps.observed), by_worker(on_item - left))
    n_judgments = less_own(np.bincount(comparer.worker), by_worker(np.where(has_pair_left, 1, 2)))

    # Chance is the mean gap between two judgments by different annotators, anywhere in the lemma.
    weights = comparer.answer_weights(1 / (gaps.n_others + 1))
    own_gaps = by_owner(weights * (comparer.lemma_gaps.sums(weights) - comparer.own_gaps.sums(weights)))
    own_pairs = by_owner(weights * comparer.others_total(weights))
    chance_gaps = less_own(own_gaps, 2 * own_gaps)
    chance = ratio(np.where(chance_gaps > ROUNDING, chance_gaps, 0), less_own(own_pairs, 2 * own_pairs))
    return 1 - ratio(observed, n_judgments * chance), n_judgments
