"""The measures of agreement, from many contingency tables at once.

Each measure is 1 - observed / expected disagreement, and is returned as those two parts, one pair per table, so that
tables can be added up before dividing.
"""

from typing import TypeAlias

import numpy as np

from pdevdb.analysis.agreement.arrays import Array, numbered, pairs_within, runs
from pdevdb.analysis.agreement.judgments import Judgments

Parts: TypeAlias = dict[str, tuple[Array, Array]]


class Tables:
    """Tables of one judgment against another. Only cells in use are kept, so any number of categories will do."""

    def __init__(self, judgments: Judgments, table: Array, one: Array, other: Array) -> None:
        self._cell, example = numbered(table, one, other)
        table, one, other = table[example], one[example], other[example]
        self._first_cell = runs(table)[0]
        # A level is a category in one table. Rows and columns have the same levels.
        tables, categories = np.concatenate((table, table)), np.concatenate((one, other))
        level, example = numbered(tables, categories)
        self.row, self.column = np.split(level, 2)
        self.table, self.category = tables[example], categories[example]
        self._first_level = runs(self.table)[0]
        self.differs = (one != other).astype(float)
        self.ordered = not judgments.choices
        if self.ordered:
            self.score = judgments.scores[self.category] - judgments.scores[0]
            self.gap = np.abs(self.score[self.row] - self.score[self.column])
            self.squared_gap = self.gap**2
        else:
            self.gap = 1 - judgments.overlap(one, other)

    def count(self, weights: Array) -> tuple[Array, Array, Array]:
        """The cells, row totals and column totals."""
        cells = np.bincount(self._cell, weights)
        return cells, np.bincount(self.row, cells, len(self.table)), np.bincount(self.column, cells, len(self.table))

    def over_cells(self, values: Array) -> Array:
        return np.add.reduceat(values, self._first_cell)

    def over_levels(self, values: Array) -> Array:
        return np.add.reduceat(values, self._first_level)

    def up_to(self, totals: Array) -> Array:
        """The running total within each table."""
        running = np.cumsum(totals)
        within: Array = running - (running - totals)[self._first_level][self.table]
        return within

    def ranks(self, totals: Array, n: Array) -> Array:
        """Each level's mean rank, less the mean of all ranks."""
        centred: Array = self.up_to(totals) - (totals + n[self.table]) / 2
        return centred


class PairTables(Tables):
    """Each table sets one annotator against another."""

    def parts(self, weights: Array) -> Parts:
        cells, rows, columns = self.count(weights)
        n, total = self.over_levels(rows), self.over_levels
        chance = n * n - total(rows * columns)
        per_item = (chance > 0) / np.maximum(n, 1)
        parts = {"kappa": (self.over_cells(cells * self.differs), chance * per_item)}
        if not self.ordered:
            return parts
        # Two scores lie apart by each step of the scale that only one of them has passed.
        rows_below, columns_below = self.up_to(rows), self.up_to(columns)
        across = (rows_below + columns_below) * n[self.table] - 2 * rows_below * columns_below
        linear = total(across * np.diff(self.score, append=0))
        squares = n * total((rows + columns) * self.score**2) - 2 * total(rows * self.score) * total(
            columns * self.score
        )
        row_ranks, column_ranks = self.ranks(rows, n), self.ranks(columns, n)
        spread = np.sqrt(total(rows * row_ranks**2) * total(columns * column_ranks**2))
        covariance = self.over_cells(cells * row_ranks[self.row] * column_ranks[self.column])
        return parts | {
            "kappa_linear": (self.over_cells(cells * self.gap), linear * per_item),
            "kappa_quadratic": (self.over_cells(cells * self.squared_gap), squares * per_item),
            "spearman": (spread - covariance, spread),
        }


class PooledTables(Tables):
    """Each table pools its annotators: it is Krippendorff's coincidence matrix, folded in half."""

    def __init__(self, judgments: Judgments, table: Array, one: Array, other: Array) -> None:
        super().__init__(judgments, table, np.minimum(one, other), np.maximum(one, other))
        if not self.ordered:
            first, second = pairs_within(self.table)
            overlap = judgments.overlap(self.category[first], self.category[second])
            self._overlapping = first[overlap > 0], second[overlap > 0], overlap[overlap > 0]

    def raw_parts(self, weights: Array) -> Parts:
        cells = np.bincount(self._cell, weights)
        n = self.over_cells(cells)
        exact = self.over_cells(cells * self.differs), n
        if self.ordered:
            return {"raw_agreement": exact}
        return {"raw_agreement": (self.over_cells(cells * self.gap), n), "exact_agreement": exact}

    def parts(self, weights: Array) -> Parts:
        cells, rows, columns = self.count(weights)
        totals, total = rows + columns, self.over_levels
        n = total(totals)
        chance = n * n - total(totals * totals)
        # Alpha draws its two judgments without replacement, and Fleiss' kappa with.
        per_judgment = (chance > 0) / np.maximum(n - 1, 1)
        unequal = 2 * self.over_cells(cells * self.differs)
        parts = {
            "alpha_nominal": (unequal, chance * per_judgment),
            "fleiss_kappa": (unequal, chance / np.maximum(n, 1)),
        }
        if not self.ordered:
            first, second, overlap = self._overlapping
            shared = 2 * np.bincount(self.table[first], totals[first] * totals[second] * overlap, len(n))
            observed = 2 * self.over_cells(cells * self.gap)
            return parts | {"corrected_agreement": (observed, (chance - shared) * per_judgment)}
        for name, value in (("alpha_interval", self.score), ("alpha_ordinal", self.ranks(totals, n))):
            observed = 2 * self.over_cells(cells * (value[self.row] - value[self.column]) ** 2)
            parts[name] = observed, 2 * (n * total(totals * value**2) - total(totals * value) ** 2) * per_judgment
        return parts
