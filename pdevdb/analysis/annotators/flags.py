"""Each annotator's agreement with the rest, and whether they answer at random, always alike or the wrong way round."""

from typing import NamedTuple

import numpy as np

from pdevdb.analysis.agreement.arrays import Array, ratio
from pdevdb.analysis.agreement.judgments import Judgments
from pdevdb.analysis.annotators import FEWEST_TO_FLAG, NEAR_CHANCE
from pdevdb.analysis.annotators.against import Score, score
from pdevdb.analysis.annotators.workers import sum_by_worker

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
        self._workers, self._sheets = sum_by_worker(judgments)
        self.lemma = self._workers.lemma
        self.annotator = self._workers.annotator

    def in_study(self) -> Standing:
        """Return each annotator's standing, by their number."""
        return self._standing(self.annotator)

    def in_lemmas(self) -> Standing:
        """Return the standing of each annotator in each lemma, in the order of `self.annotator` and `self.lemma`."""
        return self._standing(np.arange(len(self.annotator)))

    def _standing(self, scope: Array) -> Standing:
        def total(values: Array) -> Array:
            return np.bincount(scope, values)

        workers, sheets = self._workers, self._sheets
        own = score(scope[sheets.worker], sheets.unit, sheets.observed, sheets.expected)
        weight = np.where(np.isnan(workers.others), 0, np.bincount(sheets.worker, sheets.expected))
        others = ratio(total(np.nan_to_num(workers.others) * weight), total(weight))

        # The others' figure has an error too, which is judged by how many pairs of judgments it rests on.
        n_judged = total(workers.n_judged)
        error_of_lag = own.std_error * np.sqrt(1 + ratio(n_judged, total(workers.n_others) / 2))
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
        n_later = total(workers.n_judged - 1)
        is_alike = (total(workers.n_commonest - 1) >= _ALIKE * n_later) & (n_later >= FEWEST_TO_FLAG - 1)
        mean_gap = ratio(np.bincount(scope[sheets.worker], sheets.observed), n_judged)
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
