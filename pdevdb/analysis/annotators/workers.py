"""What each annotator's judgments in a lemma add up to. A worker is an annotator in one lemma."""

from typing import NamedTuple

import numpy as np

from pdevdb.analysis.agreement.arrays import Array, end_to_end, numbered, ratio
from pdevdb.analysis.agreement.judgments import Judgments
from pdevdb.analysis.annotators.against import ROUNDING, Comparer, Disagreements


class Workers(NamedTuple):
    """One entry per worker, by lemma and annotator."""

    lemma: Array
    annotator: Array
    n_judged: Array
    n_commonest: Array  # How often they gave their commonest answer.
    others: Array  # The others' agreement in the lemma.
    n_others: Array  # On how many judgments that rests.


class Sheets(NamedTuple):
    """One entry per unit and worker who judged it, with the sums of their gaps to the others."""

    unit: Array
    worker: Array
    observed: Array
    expected: Array


def sum_by_worker(judgments: Judgments) -> tuple[Workers, Sheets]:
    """Sum up judgments of items that have two or more."""
    all_workers, all_sheets = [], []
    n_earlier = 0
    for batch in judgments.batches():
        workers, sheets = _sum_batch(batch)
        all_workers.append(workers)
        all_sheets.append(sheets._replace(worker=sheets.worker + n_earlier))
        n_earlier += len(workers.lemma)
    return Workers(*end_to_end(all_workers)), Sheets(*end_to_end(all_sheets))


def _sum_batch(judgments: Judgments) -> tuple[Workers, Sheets]:
    comparer = Comparer(judgments)
    gaps = comparer.disagreements(np.ones(len(judgments.item), bool))
    lemma = judgments.lemma[comparer.judgment_of_worker]
    annotator = judgments.annotator[comparer.judgment_of_worker]
    n_commonest = np.zeros(len(lemma), np.intp)
    np.maximum.at(n_commonest, comparer.worker_of_answer, np.bincount(comparer.answer))
    others, n_others = _among_others(comparer, gaps, lemma)
    workers = Workers(lemma, annotator, np.bincount(comparer.worker), n_commonest, others, n_others)

    sheet, example = numbered(judgments.unit - judgments.unit[0], judgments.annotator)
    observed, expected = np.bincount(sheet, gaps.observed), np.bincount(sheet, gaps.expected)
    return workers, Sheets(judgments.unit[example], comparer.worker[example], observed, expected)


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
