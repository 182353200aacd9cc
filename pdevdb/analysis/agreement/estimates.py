"""Every measure of agreement on one task, with its standard error: by lemma, for the study, or by pair."""

from collections.abc import Collection
from functools import partial
from typing import NamedTuple

import numpy as np

from pdevdb.analysis.agreement.arrays import Array, end_to_end, numbered
from pdevdb.analysis.agreement.jackknife import Estimate, Values, groups_present, jackknife
from pdevdb.analysis.agreement.judgments import Judgments
from pdevdb.analysis.agreement.pair_tables import PairTables, mean_name
from pdevdb.analysis.agreement.pairs import Comparisons, compare
from pdevdb.analysis.agreement.pooled import PooledTables, Profiles, count_profiles
from pdevdb.analysis.agreement.within_pattern import PatternSums, sum_by_pattern, within_pattern


class Counted(NamedTuple):
    """The judgments of items that have two or more, counted in the ways that the measures need."""

    judgments: Judgments
    profiles: Profiles
    patterns: PatternSums | None  # Only ratings have them.
    comparisons: Comparisons | None  # Only annotators with names have them.


class Measured(NamedTuple):
    """Some measures. The arrays have one entry per scope."""

    names: dict[str, Array]  # The columns that say which scope it is.
    n_items: Array
    estimates: dict[str, Estimate]


def count(judgments: Judgments | None, task: str, unnamed: Collection[str] | None) -> Counted | None:
    """Return None if no item was judged twice. With `unnamed` None, no pairs of annotators are compared."""
    compared = judgments.compared() if judgments else None
    if not compared:
        return None
    batches = compared.batches()
    profiles = Profiles(*end_to_end(map(count_profiles, batches)))
    patterns = PatternSums(*end_to_end(map(sum_by_pattern, batches))) if task == "rating" else None
    comparisons = None
    if unnamed is not None:
        is_named = np.array([name not in unnamed for name in compared.annotators])
        found = list(filter(None, (compare(batch, is_named) for batch in batches)))
        comparisons = Comparisons(*end_to_end(found)) if found else None
    return Counted(compared, profiles, patterns, comparisons)


def by_lemma(counted: Counted) -> list[Measured]:
    judgments, profiles, _, kinds = counted
    lemmas = np.array(judgments.lemmas, object)
    n_items, estimates = _pooled(counted, profiles, np.arange(len(lemmas)))
    found = [Measured({"lemma": lemmas}, n_items, estimates)]
    if kinds:
        scope, example = numbered(kinds.lemma)
        tables = PairTables(judgments, kinds, scope)
        present = groups_present(kinds.counts, scope)
        means = jackknife(lambda cells: tables.means(tables.values(cells)), kinds.counts, present)
        paired = kinds.lemma[example]
        found.append(Measured({"lemma": lemmas[paired]}, n_items[paired], means))
    return found


def of_study(counted: Counted) -> tuple[Measured, Measured | None]:
    """Return the measures of the whole study, and those of its pairs of annotators if it has any."""
    judgments, profiles, _, kinds = counted
    if not judgments.choices:  # Best patterns differ from lemma to lemma, and scores do not.
        profiles = profiles.across_lemmas()
        kinds = kinds.across_lemmas() if kinds else None
    n_items, estimates = _pooled(counted, profiles, np.zeros(len(judgments.lemmas), np.intp))
    pairs = None
    if kinds:
        means, pairs = _by_pair(judgments, kinds)
        estimates |= means
    return Measured({"lemma": np.array([None])}, n_items, estimates), pairs


def pooled_values(counted: Counted, scope_of_lemma: Array) -> Values:
    """Return the measures that need no names, without their errors."""
    judgments, profiles, patterns, _ = counted
    tables = profiles.tables(judgments, scope_of_lemma[profiles.lemma])
    values = tables.values(profiles.counts.sum(axis=0, dtype=float))
    if patterns:
        values |= within_pattern(scope_of_lemma[patterns.lemma], patterns.sums.sum(axis=0))
    return values


def _pooled(counted: Counted, profiles: Profiles, scope_of_lemma: Array) -> tuple[Array, dict[str, Estimate]]:
    """Return each scope's number of items, and the measures that need no names."""
    judgments, _, patterns, _ = counted
    scope = scope_of_lemma[profiles.lemma]
    present = groups_present(profiles.counts, scope)
    estimates = jackknife(profiles.tables(judgments, scope).values, profiles.counts, present)
    if patterns:
        estimates |= jackknife(partial(within_pattern, scope_of_lemma[patterns.lemma]), patterns.sums, present)
    return np.bincount(scope, profiles.counts.sum(axis=0)), estimates


def _by_pair(judgments: Judgments, kinds: Comparisons) -> tuple[dict[str, Estimate], Measured]:
    """Return the means over pairs of annotators, and each pair's own measures."""
    tables = PairTables(judgments, kinds, np.zeros_like(kinds.lemma))
    categories = np.column_stack((kinds.one, kinds.other)).ravel()
    pooled = PooledTables(judgments, tables.pair, kinds.lemma, np.full(len(tables.pair), 2), categories)

    def pairs_then_mean(cells: Array) -> Values:
        """Treat the mean as one more scope, so that one pass serves both."""
        of_pairs = tables.values(cells)
        means = tables.means(of_pairs).values()
        return {name: np.append(value, mean) for (name, value), mean in zip(of_pairs.items(), means, strict=True)}

    present = groups_present(kinds.counts, tables.pair)
    estimates = jackknife(pooled.values, kinds.counts, present)
    with_mean = np.column_stack((present, present.any(axis=1)))
    means = {}
    for name, estimate in jackknife(pairs_then_mean, kinds.counts, with_mean).items():
        estimates[name] = Estimate._make(column[:-1] for column in estimate)
        means[mean_name(name)] = Estimate._make(column[-1:] for column in estimate)

    annotators = np.array(judgments.annotators, object)
    names = {
        "annotator_a": annotators[kinds.annotator_a[tables.kind_of_pair]],
        "annotator_b": annotators[kinds.annotator_b[tables.kind_of_pair]],
    }
    return means, Measured(names, np.bincount(tables.pair, kinds.counts.sum(axis=0)), estimates)
