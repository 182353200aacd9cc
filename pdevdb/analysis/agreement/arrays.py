"""Grouping whole arrays of small non-negative integers."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]

_LARGEST_KEY = 2**62
# Up to this many possible keys per row, marking those in use is quicker than sorting.
_KEYS_PER_ROW = 8


def combined(*columns: Array) -> Array:
    """Return one key per row, which sorts as the row's columns do."""
    key = columns[0].astype(np.int64)
    for column in columns[1:]:
        size = int(column.max()) + 1
        if (int(key.max()) + 1) * size > _LARGEST_KEY:
            key = np.unique(key, return_inverse=True)[1]
        key *= size
        key += column
    return key


def numbered(*columns: Array) -> tuple[Array, Array]:
    """Number the distinct rows from 0, in order. Return each row's number, and one row's index for each number."""
    key = combined(*columns)
    if key.max() < _KEYS_PER_ROW * len(key):
        used = np.zeros(key.max() + 1, bool)
        used[key] = True
        number = (np.cumsum(used, dtype=np.int32) - 1)[key].astype(np.intp)
    else:
        number = np.unique(key, return_inverse=True)[1]
    example = np.empty(number.max() + 1, np.intp)
    example[number] = np.arange(len(number))
    return number, example


def runs(ordered: Array) -> tuple[Array, Array]:
    """Return where each run of equal values starts, and its length."""
    starts = np.flatnonzero(np.concatenate(([True], ordered[1:] != ordered[:-1])))
    return starts, np.diff(starts, append=len(ordered))


def run_numbers(ordered: Array) -> Array:
    """Return each row's run of equal values, numbered from 0."""
    is_new = np.concatenate(([False], ordered[1:] != ordered[:-1]))
    return np.cumsum(is_new, dtype=np.int32)


def pairs_within(ordered: Array) -> tuple[Array, Array]:
    """Return the indices of every two rows in the same run, the earlier one first."""
    firsts = [np.flatnonzero(ordered[1:] == ordered[:-1])]
    while len(firsts[-1]):
        gap = len(firsts) + 1
        rows = firsts[-1][firsts[-1] < len(ordered) - gap]
        firsts.append(rows[ordered[rows] == ordered[rows + gap]])
    return np.concatenate(firsts), np.concatenate([rows + gap for gap, rows in enumerate(firsts, 1)])


def end_to_end(batches: Iterable[Sequence[Array]]) -> list[Array]:
    """Join the batches' first arrays, their second ones and so on, each along its last axis."""
    return [np.concatenate(arrays, axis=-1) for arrays in zip(*batches, strict=True)]


def ratio(top: Array, bottom: Array) -> Array:
    """Return the quotient, and NaN where that is undefined."""
    quotient: Array = top / np.where(bottom > 0, bottom, np.nan)
    return quotient
