"""Every two judgments of the same item, counted by who gave them and by what they are."""

from typing import NamedTuple

import numpy as np

from pdevdb.analysis.agreement.arrays import Array, numbered, pairs_within, runs
from pdevdb.analysis.agreement.jackknife import count_by_group, join_kinds
from pdevdb.analysis.agreement.judgments import MOST_PAIRED, Judgments


class Comparisons(NamedTuple):
    """The arrays have one entry per kind of comparison."""

    lemma: Array
    annotator_a: Array
    annotator_b: Array
    one: Array
    other: Array
    counts: Array  # One row per group of units.

    def across_lemmas(self) -> "Comparisons":
        """Return the same comparisons as if they were of one lemma, which leaves far fewer kinds."""
        columns = (self.annotator_a, self.annotator_b, self.one, self.other)
        counts, kept = join_kinds(self.counts, *columns)
        return Comparisons._make((np.zeros_like(kept), *(column[kept] for column in columns), counts))


def compare(judgments: Judgments, is_named: Array) -> Comparisons | None:
    """Return the comparisons among the annotators who have names, or None if no two of them share an item."""
    judgments = judgments.only(is_named[judgments.annotator])
    if not len(judgments.item):
        return None
    judgments = _without_throngs(judgments)
    first, second = pairs_within(judgments.item)
    if not len(first):
        return None
    lemma, annotator, category = judgments.lemma, judgments.annotator, judgments.category
    columns = (annotator[first], annotator[second], category[first], category[second])
    kind, example = numbered(lemma[first] - lemma[0], *columns)
    counts = count_by_group(kind, judgments.unit[first])
    return Comparisons._make((lemma[first[example]], *(column[example] for column in columns), counts))


def _without_throngs(judgments: Judgments) -> Judgments:
    """Keep no more than MOST_PAIRED judgments of an item: those of the annotators who did most of its lemma."""
    starts, sizes = runs(judgments.item)
    if sizes.max() <= MOST_PAIRED:
        return judgments
    worker = numbered(judgments.lemma, judgments.annotator)[0]
    n_judged = np.bincount(worker)[worker]
    order = np.lexsort((-n_judged, judgments.item))
    place = np.empty_like(order)
    place[order] = np.arange(len(order)) - np.repeat(starts, sizes)
    return judgments.only(place < MOST_PAIRED)
