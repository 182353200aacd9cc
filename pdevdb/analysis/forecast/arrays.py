"""Arrays that have a row for each pair of patterns, and belong to entries."""

from functools import cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Mask: TypeAlias = NDArray[np.bool_]
Index: TypeAlias = NDArray[np.intp]

MOST_FOLDS = 30  # past this many lemmas, several are left out at a time


def folds_of(lemmas: NDArray[Any], most: int = MOST_FOLDS) -> Index:
    """Return each row's fold. A lemma's rows stay together."""
    _, index = np.unique(lemmas, return_inverse=True)
    return index % most


def entry_mean(values: Floats, entry: Index, weights: Floats | float = 1) -> Floats:
    """Return, for each row, the mean of its entry's known values."""
    totals = np.bincount(entry, np.nan_to_num(values) * weights)
    counts = np.bincount(entry, ~np.isnan(values) * weights)
    with np.errstate(invalid="ignore"):
        return np.asarray((totals / counts)[entry], float)


@cache
def triangle(n_patterns: int) -> tuple[Index, Index]:
    """Return the two patterns of each pair of an entry, in the order of its rows."""
    a, b = np.triu_indices(n_patterns, 1)
    return a, b


def entry_size(entry: Index) -> Index:
    """Return each entry's number of patterns, from its number of pairs."""
    n_pairs = np.bincount(entry)
    sizes: Index = np.rint((1 + np.sqrt(1 + 8 * n_pairs)) / 2).astype(np.intp)
    return sizes
