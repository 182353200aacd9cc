"""The levels of random intercepts: which can be fitted, and how to hand them to statsmodels in few rows."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from pdevdb.analysis.regression.design import Floats, Indices
from pdevdb.common.errors import PdevdbError

MAX_LEVELS = 20_000
# statsmodels works on dense matrices, so its time grows with the cube of the levels that are linked by sharing rows.
MAX_LINKED = 2_000
_LEVELS_IN_GROUP = 60  # It also takes a step of Python for each group, so small independent sets go together.
_FEWER = "Leave out the one with the most levels. `regress --show variance` splits the ratings of any study."


def n_levels(levels: Indices) -> int:
    return int(levels.max()) + 1


def indicators(*factors: Indices) -> sparse.csr_array:
    """Return a matrix with a column for each level of each factor, which is 1 in that level's rows."""
    n_rows = len(factors[0])
    blocks = [sparse.csr_array((np.ones(n_rows), levels, np.arange(n_rows + 1))) for levels in factors]
    return sparse.hstack(blocks, format="csr")


def constant_within(levels: Indices, columns: Floats) -> NDArray[np.bool_]:
    """Say of each column whether it has one value in each level."""
    _, first_rows = np.unique(levels, return_index=True)
    return np.asarray((columns == columns[:, first_rows[levels]]).all(axis=1))


def check_level_count(count: int) -> None:
    if count > MAX_LEVELS:
        raise PdevdbError(f"The random intercepts have {count:,} levels, and the limit is {MAX_LEVELS:,}", _FEWER)


def usable_factors(
    factors: dict[str, Indices], predictors: Floats, n_rows: int
) -> tuple[dict[str, Indices], list[str]]:
    """Return the factors whose variance can be estimated, and a note on each other."""
    usable: dict[str, Indices] = {}
    notes = []
    for name, levels in factors.items():
        twins = [other for other in usable if _are_alike(levels, usable[other])]
        if n_levels(levels) == 1:
            notes.append(f"(1|{name}) is left out: it has one level.")
        elif n_levels(levels) == n_rows:
            notes.append(f"(1|{name}) is left out: each of its levels has one row.")
        elif n_levels(levels) <= constant_within(levels, predictors).sum():
            notes.append(f"(1|{name}) is left out: the other terms already tell its levels apart.")
        elif twins:
            notes.append(f"(1|{name}) is left out: it has the same levels as (1|{twins[0]}).")
        else:
            usable[name] = levels
    return usable, notes


def group_levels(level_products: sparse.csr_array) -> list[Indices]:
    """Return the levels in groups that share no row with each other."""
    _, linked_set = connected_components(level_products, directed=False)
    sizes = np.bincount(linked_set)
    n_linked = round((sizes**3).sum() ** (1 / 3))  # the size of one set that would take as long as all
    if n_linked > MAX_LINKED:
        cause = f"The random intercepts link {n_linked:,} levels by crossing, and the limit is {MAX_LINKED:,}"
        raise PdevdbError(cause, _FEWER)
    group_of_level = (np.cumsum(sizes) // _LEVELS_IN_GROUP)[linked_set]
    return [np.flatnonzero(group_of_level == group) for group in np.unique(group_of_level)]


def rotate(
    level_products: sparse.csr_array, cross_products: Floats, data_products: Floats, groups: list[Indices]
) -> tuple[list[Floats], Floats]:
    """Return about one row a level that together have these sums of products: each group's levels, and all the data.

    They are the real rows, rotated. That leaves independent errors as they are, and so the likelihood too.
    """
    level_rows = []
    data_rows = []
    for group in groups:
        values, vectors = np.linalg.eigh(level_products[group][:, group].toarray())
        is_used = values > 1e-11 * values.max()
        lengths = np.sqrt(values[is_used, None])
        directions = vectors[:, is_used].T
        level_rows.append(directions * lengths)
        data_rows.append(directions @ cross_products[group] / lengths)

    # What no level accounts for goes into a few more rows, which belong to no level.
    accounted = np.vstack(data_rows)
    values, vectors = np.linalg.eigh(data_products - accounted.T @ accounted)
    rest = vectors.T * np.sqrt(np.maximum(values, 0))[:, None]
    level_rows[-1] = np.pad(level_rows[-1], ((0, len(rest)), (0, 0)))
    return level_rows, np.vstack([accounted, rest])


def _are_alike(one: Indices, other: Indices) -> bool:
    return n_levels(one) == n_levels(other) and bool(constant_within(one, other[None].astype(float)).all())
