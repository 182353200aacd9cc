"""Agreement with standard errors, by a jackknife that leaves out one group of units at a time."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from pdevdb.analysis.agreement.arrays import Array, numbered, pairs_within, ratio, runs
from pdevdb.analysis.agreement.judgments import Judgments
from pdevdb.analysis.agreement.measures import PairTables, Parts, PooledTables
from pdevdb.analysis.agreement.within_pattern import MEASURE

# Units are dealt in turn into this many groups, so a smaller sample is left out one unit at a time.
GROUPS = 20
# Whole lemmas are compared in batches of about this many judgments times annotators, which keeps memory small.
_BATCH = 300_000


class Comparisons(NamedTuple):
    """Every two judgments of the same item, counted by kind. The arrays have one entry per kind."""

    lemma: Array
    annotator_a: Array
    annotator_b: Array
    one: Array
    other: Array
    n_annotators: Array  # How many judged the item.
    counts: Array  # One row per group.

    def across_lemmas(self) -> "Comparisons":
        """The same comparisons as if they were of one lemma, which leaves far fewer kinds."""
        columns = self[1:-1]
        kind, example = numbered(*columns)
        counts = np.array([np.bincount(kind, group) for group in self.counts])
        return Comparisons._make((np.zeros_like(example), *(column[example] for column in columns), counts))


def deal_units(judgments: Judgments) -> Array:
    """Return each unit's group."""
    compared = np.zeros(judgments.unit[-1] + 1, bool)
    compared[judgments.unit[1:][judgments.item[1:] == judgments.item[:-1]]] = True
    group: Array = (np.cumsum(compared) - 1) % GROUPS
    return group


def compare(judgments: Judgments) -> Comparisons | None:
    """None if no item was judged twice."""
    group_of_unit = deal_units(judgments)
    step = 1 + _BATCH // len(judgments.annotators)
    starts = np.unique(np.searchsorted(judgments.lemma, judgments.lemma[::step])).tolist()
    batches = (_compare(judgments, slice(*ends), group_of_unit) for ends in pairwise([*starts, len(judgments.lemma)]))
    found = [batch for batch in batches if batch]
    return Comparisons(*(np.concatenate(column, axis=-1) for column in zip(*found, strict=True))) if found else None


def _compare(judgments: Judgments, rows: slice, group_of_unit: Array) -> Comparisons | None:
    first, second = pairs_within(judgments.item[rows])
    if not len(first):
        return None
    sizes = runs(judgments.item[rows])[1]
    lemma, annotator, category = judgments.lemma[rows], judgments.annotator[rows], judgments.category[rows]
    who, what = (annotator[first], annotator[second]), (category[first], category[second])
    columns = (lemma[first] - lemma[0], *who, *what, np.repeat(sizes, sizes)[first])
    kind, example = numbered(*columns)
    group = group_of_unit[judgments.unit[rows][first]]
    counts = np.bincount(group * len(example) + kind, minlength=GROUPS * len(example)).astype(np.int32)
    kinds = [column[example].astype(np.intp) for column in columns]
    return Comparisons._make((kinds[0] + lemma[0], *kinds[1:], counts.reshape(GROUPS, -1)))


class Estimate(NamedTuple):
    """One measure. The arrays have one entry per scope."""

    measure: str
    value: Array
    std_error: Array
    n_groups: Array
    n_items: Array


def estimate(
    judgments: Judgments,
    kinds: Comparisons,
    scope: Array,
    *,
    in_pairs: bool = False,
    within: Callable[[int | None], Array] | None = None,
) -> Iterator[Estimate]:
    """Each measure in each scope. With `in_pairs` a scope is two annotators, whoever else judged their items."""
    counts, n_annotators = kinds.counts, np.full(len(scope), 2) if in_pairs else kinds.n_annotators
    # A best pattern is compared with chance within its lemma, since nobody could choose another lemma's pattern.
    stratum = kinds.lemma if judgments.choices else np.zeros_like(scope)
    pair, example = numbered(scope, kinds.annotator_a, kinds.annotator_b)
    scope_of_pair = scope[example]
    pair_table, example = numbered(pair, stratum)
    pair_of_table = pair[example]
    pooled_table, example = numbered(scope, stratum)
    scope_of_table = scope[example]
    paired = PairTables(judgments, pair_table, kinds.one, kinds.other)
    pooled = PooledTables(judgments, pooled_table, kinds.one, kinds.other)
    share = 1 / (n_annotators - 1)

    def measures(weights: Array) -> dict[str, Array]:
        values = _values(pooled.parts(weights * share) | pooled.raw_parts(weights), scope_of_table)
        for name, value in _values(paired.parts(weights), pair_of_table).items():
            defined = ~np.isnan(value)
            mean = ratio(np.bincount(scope_of_pair, np.where(defined, value, 0)), np.bincount(scope_of_pair, defined))
            values["mean_spearman" if name == "spearman" and not in_pairs else name] = mean
        return values

    everything = counts.sum(axis=0, dtype=float)
    present = np.array([np.bincount(scope, group) > 0 for group in counts])
    n_groups = present.sum(axis=0)
    n_items = np.bincount(scope, everything * share * 2 / n_annotators).round().astype(np.int64)
    replicates = [measures(everything - group) for group in counts]
    whole = measures(everything)
    if within:
        whole[MEASURE] = within(None)
        for group, replicate in enumerate(replicates):
            replicate[MEASURE] = within(group)
    for name, value in whole.items():
        left_out = np.array([replicate[name] for replicate in replicates])
        mean = left_out.sum(axis=0, where=present) / n_groups
        variance = ((left_out - mean) ** 2).sum(axis=0, where=present) * (n_groups - 1) / n_groups
        yield Estimate(name, value, np.sqrt(variance), n_groups, n_items)


def _values(parts: Parts, owner: Array) -> dict[str, Array]:
    return {
        name: 1 - ratio(np.bincount(owner, observed), np.bincount(owner, expected))
        for name, (observed, expected) in parts.items()
    }
