"""Hausdorff distances between many small sets at once."""

from collections.abc import Callable
from itertools import pairwise
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Indices: TypeAlias = NDArray[np.intp]
Floats: TypeAlias = NDArray[np.float64]
# For two arrays of members' numbers, the distance between each two. It is symmetric.
Gaps: TypeAlias = Callable[[Indices, Indices], Floats]

_GAPS_AT_ONCE = 50_000


def directed_hausdorff(sizes: Indices, a: Indices, b: Indices, gap: Gaps) -> Floats:
    """Return, for each two sets, how far the farthest member of A is from its nearest in B, and then the reverse.

    No set in `a` or `b` is empty. Members are numbered through all the sets in turn, and `gap` takes those numbers.
    """
    starts = np.cumsum(sizes) - sizes
    batch = np.cumsum(sizes[a] * sizes[b]) // _GAPS_AT_ONCE
    batch_starts = np.flatnonzero(np.diff(batch, prepend=-1))
    found = np.empty((2, len(a)))
    for start, end in pairwise([*batch_starts, len(a)]):
        these, those = a[start:end], b[start:end]
        pair, member_a, first_a = expand(starts[these], sizes[these])
        _, member_b, first_b = expand(starts[those], sizes[those])
        # A pair's gaps make a grid, with a row for each member of A and a column for each of B.
        row, column, first_column = expand(first_b[pair], sizes[those][pair])
        gaps = gap(member_a[row], member_b[column])
        nearest_to_a = np.minimum.reduceat(gaps, first_column)
        nearest_to_b = np.full(len(member_b), np.inf)
        np.minimum.at(nearest_to_b, column, gaps)
        found[0, start:end] = np.maximum.reduceat(nearest_to_a, first_a)
        found[1, start:end] = np.maximum.reduceat(nearest_to_b, first_b)
    return found


def expand(starts: Indices, sizes: Indices) -> tuple[Indices, Indices, Indices]:
    """Lay ranges end to end: each item's range, each item's value, and where each range begins."""
    firsts = np.cumsum(sizes) - sizes
    owner = np.repeat(np.arange(len(sizes)), sizes)
    return owner, np.arange(len(owner)) + (starts - firsts)[owner], firsts
