"""The measures that set one annotator against another: Cohen's kappas and Spearman's correlation."""

import numpy as np

from pdevdb.analysis.agreement.arrays import Array, numbered, ratio
from pdevdb.analysis.agreement.jackknife import Values
from pdevdb.analysis.agreement.judgments import Judgments
from pdevdb.analysis.agreement.levels import Levels, Parts, values_of
from pdevdb.analysis.agreement.pairs import Comparisons


class PairTables:
    """A contingency table for each pair of annotators in each scope. A kind of comparison is one of its cells."""

    def __init__(self, judgments: Judgments, kinds: Comparisons, scope: Array) -> None:
        self.pair, self.kind_of_pair = numbered(scope, kinds.annotator_a, kinds.annotator_b)
        self._scope_of_pair = scope[self.kind_of_pair]
        self._table, example = numbered(self.pair, judgments.strata(kinds.lemma))
        self._pair_of_table = self.pair[example]
        # Rows and columns have the same levels.
        self._levels = Levels(np.tile(self._table, 2), np.concatenate((kinds.one, kinds.other)))
        self._row, self._column = np.split(self._levels.of_judgment, 2)
        self._differs = kinds.one != kinds.other
        self._is_scored = not judgments.choices
        if self._is_scored:
            self._score = judgments.scores[self._levels.category] - judgments.scores[0]
            self._step = np.diff(self._score, append=0)
            self._gap = np.abs(self._score[self._row] - self._score[self._column])

    def values(self, cells: Array) -> Values:
        """Return each measure for each pair, given how many comparisons there are of each kind."""
        return values_of(self._parts(cells), self._pair_of_table)

    def means(self, of_pairs: Values) -> Values:
        """Return each measure's mean in each scope, over the pairs for whom it is defined."""
        means = {}
        for name, value in of_pairs.items():
            is_defined = ~np.isnan(value)
            total = np.bincount(self._scope_of_pair, np.where(is_defined, value, 0))
            n_pairs = np.bincount(self._scope_of_pair, is_defined)
            means[mean_name(name)] = ratio(total, n_pairs)
        return means

    def _parts(self, cells: Array) -> Parts:
        levels, total = self._levels, self._levels.total
        rows = np.bincount(self._row, cells, len(levels.table))
        columns = np.bincount(self._column, cells, len(levels.table))
        n = total(rows)
        chance = n * n - total(rows * columns)
        per_item = (chance > 0) / np.maximum(n, 1)
        parts = {"kappa": (self._over_table(cells * self._differs), chance * per_item)}
        if not self._is_scored:
            return parts

        # Two scores lie apart by each step of the scale that only one of them has passed.
        rows_below, columns_below = levels.running_total(rows), levels.running_total(columns)
        across = (rows_below + columns_below) * n[levels.table] - 2 * rows_below * columns_below
        chance_gap = total(across * self._step)
        squares = n * total((rows + columns) * self._score**2)
        products = total(rows * self._score) * total(columns * self._score)
        parts["kappa_linear"] = self._over_table(cells * self._gap), chance_gap * per_item
        parts["kappa_quadratic"] = self._over_table(cells * self._gap**2), (squares - 2 * products) * per_item

        row_ranks, column_ranks = levels.ranks(rows), levels.ranks(columns)
        spread = np.sqrt(total(rows * row_ranks**2) * total(columns * column_ranks**2))
        covariance = self._over_table(cells * row_ranks[self._row] * column_ranks[self._column])
        parts["spearman"] = spread - covariance, spread
        return parts

    def _over_table(self, values: Array) -> Array:
        return np.bincount(self._table, values)


def mean_name(measure: str) -> str:
    """Return the name of the measure's mean over pairs."""
    return "mean_spearman" if measure == "spearman" else measure
