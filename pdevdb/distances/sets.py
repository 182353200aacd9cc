"""Hausdorff distances between many small sets at once."""

from collections.abc import Callable
from itertools import pairwise
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Indices: TypeAlias = NDArray[np.intp]
Floats: TypeAlias = NDArray[np.float64]

_GAPS_AT_ONCE = 200_000


def directed_hausdorff(sizes: Indices, a: Indices, b: Indices, gap: Callable[[Indices, Indices], Floats]) -> Floats:
    """For each two sets, how far the farthest member of A is from its nearest in B; and, in a second row, the reverse.

    No set in `a` or `b` is empty. Members are numbered through all the sets in turn, and `gap` takes those numbers.
    """
    starts = np.cumsum(sizes) - sizes
    batch = np.cumsum(sizes[a] * sizes[b]) // _GAPS_AT_ONCE
    found = np.empty((2, len(a)))
    for begin, end in pairwise([*np.unique(batch, return_index=True)[1], len(a)]):
        these, those = a[begin:end], b[begin:end]
        pair, member_a, first_a = expand(starts[these], sizes[these])
        _, member_b, first_b = expand(starts[those], sizes[those])
        row, column, first_column = expand(first_b[pair], sizes[those][pair])
        gaps = gap(member_a[row], member_b[column])
        nearest_to_b = np.full(len(member_b), np.inf)
        np.minimum.at(nearest_to_b, column, gaps)
        found[0, begin:end] = np.maximum.reduceat(np.minimum.reduceat(gaps, first_column), first_a)
        found[1, begin:end] = np.maximum.reduceat(nearest_to_b, first_b)
    return found


def expand(starts: Indices, sizes: Indices) -> tuple[Indices, Indices, Indices]:
    """Lay ranges end to end: each item's range, each item's value, and where each range begins."""
    firsts = np.cumsum(sizes) - sizes
    owner = np.repeat(np.arange(len(sizes)), sizes)
    return owner, np.arange(len(owner)) + (starts - firsts)[owner], firsts
