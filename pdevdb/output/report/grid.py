"""A lemma's KWICs against its patterns, both clustered: what a heatmap shows, as a figure or as a table."""

import math
from typing import NamedTuple

import numpy as np

from pdevdb.analysis.diagnosis.scale import HIGHEST, LOWEST
from pdevdb.output.report.charts import RAMP
from pdevdb.output.report.clustering import Tree, cluster
from pdevdb.output.report.entries import Entry
from pdevdb.output.report.lines import Kwic

_MOST_COLUMNS = 26  # As many names as stand side by side on a phone.


class Grid(NamedTuple):
    pattern_ids: list[str]  # These and the KWICs are in the order of their trees.
    kwics: list[Kwic]
    columns: Tree
    rows: Tree
    has_gaps: bool

    @property
    def blocks(self) -> list[list[str]]:
        """The columns, in even parts that each fit a phone or a sheet of paper."""
        ids = self.pattern_ids
        size = math.ceil(len(ids) / math.ceil(len(ids) / _MOST_COLUMNS))
        return [ids[start : start + size] for start in range(0, len(ids), size)]


def grid_of(entry: Entry) -> Grid | None:
    """Return the entry's grid, if it has ratings."""
    kwics = [kwic for kwic in entry.kwics if kwic.values]
    if not kwics:
        return None
    rated = {pattern_id for kwic in kwics for pattern_id in kwic.values}
    ids = [pattern_id for pattern_id in entry.pattern_ids if pattern_id in rated]
    values = np.array([[kwic.values.get(pattern_id, np.nan) for pattern_id in ids] for kwic in kwics])
    is_gap = np.isnan(values)
    # For the order alone, a cell that nobody rated stands at its pattern's mean.
    filled = np.where(is_gap, np.nanmean(values, axis=0), values)
    columns = cluster(filled.T, -filled.mean(axis=0))
    # Rows follow the column of their best pattern, and within it the best fit comes first.
    best_column = filled[:, columns.order].argmax(axis=1)
    best_fit = filled.max(axis=1) / (2 * HIGHEST)
    rows = cluster(filled, best_column - best_fit)
    ordered_ids = [ids[place] for place in columns.order]
    ordered_kwics = [kwics[place] for place in rows.order]
    return Grid(ordered_ids, ordered_kwics, columns, rows, bool(is_gap.any()))


def shades() -> dict[int, str]:
    """Return the colour of each whole step of appropriateness."""
    stops = np.linspace(LOWEST, HIGHEST, len(RAMP))
    channels = np.array([list(bytes.fromhex(colour[1:])) for colour in RAMP]).T
    colours = {}
    for value in range(int(LOWEST), int(HIGHEST) + 1):
        mixed = bytes(round(np.interp(value, stops, channel)) for channel in channels)
        colours[value] = f"#{mixed.hex()}"
    return colours
