"""How far some judgments agree with others: one annotator with the rest, a group with a group, or a model with people.

Agreement is 1 - observed / expected. Observed is a judgment's mean gap to the others' on the same item. Expected is its
mean gap to the others' anywhere in the lemma, so whoever ignores the items scores 0, whatever their habits.
"""

from typing import NamedTuple

import numpy as np

from pdevdb.analysis.agreement.arrays import Array, numbered, ratio, run_numbers
from pdevdb.analysis.agreement.gaps import Gaps
from pdevdb.analysis.agreement.judgments import FEWEST_UNITS, Judgments

# A sum of gaps below this is what rounding leaves of none.
ROUNDING = 1e-9


class Disagreements(NamedTuple):
    """One entry per judgment. Both are 0 if it has nothing to be compared with."""

    observed: Array
    expected: Array
    n_others: Array


class Score(NamedTuple):
    """One entry per scope."""

    agreement: Array
    std_error: Array
    n_kwics: Array


class Comparer:
    """Sets each judgment against those of other annotators. Its cost is linear in the judgments."""

    def __init__(self, judgments: Judgments) -> None:
        self.item = run_numbers(judgments.item)
        # A worker is an annotator in one lemma, and an answer a worker's category.
        self.worker, self.judgment_of_worker = numbered(judgments.lemma, judgments.annotator)
        self.answer, example = numbered(self.worker, judgments.category)
        self.worker_of_answer = self.worker[example]
        self.lemma_of_answer = judgments.lemma[example]
        self._item_gaps = Gaps(judgments, self.item, judgments.category)
        self.lemma_gaps = Gaps(judgments, self.lemma_of_answer, judgments.category[example])
        self.own_gaps = Gaps(judgments, self.worker_of_answer, judgments.category[example])

    def disagreements(self, is_reference: Array) -> Disagreements:
        """Return each judgment's gaps to the reference judgments, leaving out those by its own annotator."""
        counted = is_reference.astype(float)
        n_on_item = np.bincount(self.item, counted)[self.item]
        n_others = n_on_item - counted
        observed = self._item_gaps.sums(counted) / np.maximum(n_others, 1)

        weights = self.answer_weights(counted / np.maximum(n_on_item, 1))
        gaps = self.lemma_gaps.sums(weights) - self.own_gaps.sums(weights)
        expected = np.where(gaps > ROUNDING, gaps, 0) / np.maximum(self.others_total(weights), ROUNDING)
        return Disagreements(observed, expected[self.answer] * (n_others > 0), n_others)

    def answer_weights(self, weights: Array) -> Array:
        """Return each answer's weight. Each item should weigh 1, or one that all judged would decide chance."""
        return np.bincount(self.answer, weights)

    def others_total(self, weights: Array) -> Array:
        """Return for each answer the weight of the other annotators' answers in its lemma."""
        in_lemma = np.bincount(self.lemma_of_answer, weights)[self.lemma_of_answer]
        others: Array = in_lemma - np.bincount(self.worker_of_answer, weights)[self.worker_of_answer]
        return others


def score(scope: Array, unit: Array, observed: Array, expected: Array) -> Score:
    """Return each scope's agreement. Its error is that of a ratio of sums, clustered by unit."""
    cell, example = numbered(unit, scope)
    scope = scope[example]
    observed, expected = np.bincount(cell, observed), np.bincount(cell, expected)
    total_expected = np.bincount(scope, expected)
    share = ratio(np.bincount(scope, observed), total_expected)
    n_units = np.bincount(scope)
    squares = np.bincount(scope, (observed - share[scope] * expected) ** 2)
    std_error = ratio(np.sqrt(squares * ratio(n_units, n_units - 1)), total_expected)
    return Score(1 - share, std_error, n_units)


def interval_ends(value: str, std_error: str, n_kwics: str) -> tuple[str, str]:
    """Return SQL for the ends of a score's 95% interval, from the names of its columns."""
    has_interval = f"{n_kwics} >= {FEWEST_UNITS} AND {std_error} > {ROUNDING}"
    reach = f"t_quantile({n_kwics} - 1) * {std_error}"
    low = f"CASE WHEN {has_interval} THEN round({value} - {reach}, 9) END"
    high = f"CASE WHEN {has_interval} THEN round(least({value} + {reach}, 1), 9) END"
    return low, high
