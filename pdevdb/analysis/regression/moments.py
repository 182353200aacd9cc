"""Sums of products per lemma. Every estimate and every jackknife follows from these, without going back to the rows."""

from dataclasses import dataclass
from itertools import pairwise, starmap
from typing import Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]


@dataclass(frozen=True)
class Moments:
    """`products[g]` is Z'Z over lemma g's rows, where the columns of Z are 1, the terms, and the response."""

    lemmas: NDArray[np.object_]
    terms: list[str]
    products: Floats
    origin: Floats | float = 0  # what was taken off each column of Z, to keep its squares precise

    @classmethod
    def from_rows(
        cls,
        lemmas: NDArray[np.object_],
        lemma_index: NDArray[np.integer],
        columns: dict[str, Floats],
        response: Floats,
        weight: Floats | None = None,
        scatter: Floats | None = None,
    ) -> Self:
        """Rows come sorted by `lemma_index`, and those with a NaN are dropped.

        A row may stand for `weight` rows with the same predictors: `response` is then their mean, and `scatter`
        their sum of squares about it.
        """
        ones = np.broadcast_to(1.0, len(response))
        z, weight = np.array([ones, *columns.values(), response]), ones if weight is None else weight
        complete = np.isfinite(z.sum(axis=0))
        z[:, ~complete] = 0
        bounds = pairwise(np.searchsorted(lemma_index, np.arange(len(lemmas) + 1)).tolist())
        products = np.array([z[:, rows] * weight[rows] @ z[:, rows].T for rows in starmap(slice, bounds)])
        if scatter is not None:
            products[:, -1, -1] += np.bincount(lemma_index, scatter * complete, len(lemmas))
        used = products[:, 0, 0] > 0
        return cls(lemmas[used], list(columns), products[used])

    @property
    def n_rows(self) -> int:
        return round(float(self.products[:, 0, 0].sum()))


def centred(products: Floats) -> Floats:
    """The products about their own means."""
    return products - products[..., :, :1] * products[..., :1, :] / products[..., :1, :1]
