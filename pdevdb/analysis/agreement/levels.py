"""The categories in use in each of many tables of judgments, with sums and ranks within each table.

Each measure is 1 - observed / expected disagreement. It is kept as those two parts, one pair per table, so that tables
can be added up before dividing.
"""

from typing import TypeAlias

import numpy as np

from pdevdb.analysis.agreement.arrays import Array, numbered, ratio, runs
from pdevdb.analysis.agreement.jackknife import Values

Parts: TypeAlias = dict[str, tuple[Array, Array]]


class Levels:
    """A level is a category in one table. Only those in use are kept, so any number of categories will do."""

    def __init__(self, table: Array, category: Array) -> None:
        self.of_judgment, example = numbered(table, category)
        self.table = table[example]
        self.category = category[example]
        self._first = runs(self.table)[0]

    def total(self, values: Array) -> Array:
        """Return each table's sum."""
        return np.add.reduceat(values, self._first)

    def running_total(self, values: Array) -> Array:
        """Return the sum up to each level, within its table."""
        running = np.cumsum(values)
        before_table = (running - values)[self._first]
        within: Array = running - before_table[self.table]
        return within

    def ranks(self, totals: Array) -> Array:
        """Return each level's mean rank, less the mean of all ranks in its table."""
        n = self.total(totals)
        centred: Array = self.running_total(totals) - (totals + n[self.table]) / 2
        return centred


def values_of(parts: Parts, scope_of_table: Array) -> Values:
    """Return each measure in each scope, from the parts of its tables."""
    values = {}
    for name, (observed, expected) in parts.items():
        values[name] = 1 - ratio(np.bincount(scope_of_table, observed), np.bincount(scope_of_table, expected))
    return values
