"""Standard errors, by a jackknife that leaves out one group of units at a time."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np

from pdevdb.analysis.agreement.arrays import Array, numbered

# Units are dealt in turn into this many groups, so a smaller sample is left out one unit at a time.
GROUPS = 20

Values: TypeAlias = dict[str, Array]  # By measure, an array with one entry per scope, such as a lemma.


class Estimate(NamedTuple):
    """One measure. The arrays have one entry per scope."""

    value: Array
    std_error: Array
    n_groups: Array


def count_by_group(kind: Array, unit: Array) -> Array:
    """Return how many things there are of each kind (columns) in each group of units (rows)."""
    n_kinds = kind.max() + 1
    cell = (unit % GROUPS).astype(np.intp) * n_kinds + kind
    return np.bincount(cell, minlength=GROUPS * n_kinds).astype(np.int32).reshape(GROUPS, -1)


def join_kinds(counts: Array, *columns: Array) -> tuple[Array, Array]:
    """Add up the kinds that are alike in these columns. Return the new counts, and an old kind for each new one."""
    kind, example = numbered(*columns)
    return np.array([np.bincount(kind, group).astype(np.int32) for group in counts]), example


def groups_present(counts: Array, scope: Array) -> Array:
    """Say for each group (rows) and scope (columns) whether they have anything in common."""
    return np.array([np.bincount(scope, group) > 0 for group in counts])


def jackknife(measures: Callable[[Array], Values], counts: Array, present: Array) -> dict[str, Estimate]:
    """Return each measure with its error. `measures` is given the counts summed over the groups that are left."""
    everything = counts.sum(axis=0, dtype=float)
    whole = measures(everything)
    shifts = {name: np.zeros_like(value) for name, value in whole.items()}
    squares = {name: np.zeros_like(value) for name, value in whole.items()}
    for group, is_present in zip(counts, present, strict=True):
        if not is_present.any():
            continue
        for name, value in measures(everything - group).items():
            shift = np.where(is_present, value - whole[name], 0)
            shifts[name] += shift
            squares[name] += shift * shift

    n_groups = present.sum(axis=0)
    estimates = {}
    for name, value in whole.items():
        spread = np.maximum(squares[name] - shifts[name] ** 2 / n_groups, 0)
        estimates[name] = Estimate(value, np.sqrt(spread * (n_groups - 1) / n_groups), n_groups)
    return estimates
