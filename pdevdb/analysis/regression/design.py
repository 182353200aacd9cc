"""The rows that a model is fitted to."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Self, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.linalg.lapack import dgeqrf

Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]

# Below this share of its size, a variable's spread is rounding error.
TOLERANCE = 1e-11


@dataclass(frozen=True)
class Design:
    """Folded rows, sorted by lemma. Each stands for `weight` rows that have the same predictors."""

    lemmas: NDArray[np.object_]
    lemma_index: Indices
    terms: list[str]
    # One array each for the constant 1, the terms and the mean response. All but the first have `means` taken off,
    # or the squares of a year or a timestamp would swamp its spread.
    columns: Floats
    means: Floats
    weight: Floats
    scatter: float  # the response's sum of squares within the folded rows

    @classmethod
    def from_rows(
        cls,
        lemmas: NDArray[np.object_],
        lemma_index: NDArray[np.integer],
        predictors: dict[str, Floats],
        response: Floats,
        weight: Floats,
        scatter: Floats,
    ) -> Self:
        """Return the design of the rows that have every value."""
        columns = np.array([np.ones(len(response)), *predictors.values(), response])
        complete = np.isfinite(columns).all(axis=0)
        if not complete.all():
            columns = columns[:, complete]
        weight = weight[complete]

        means = columns @ weight / weight.sum()
        means[0] = 0
        is_flat = np.isclose(columns.min(axis=1), columns.max(axis=1), rtol=TOLERANCE, atol=0)
        columns -= means[:, None]
        columns[is_flat] = 0
        columns[0] = 1

        lemma_index = lemma_index[complete]
        is_used = np.bincount(lemma_index, minlength=len(lemmas)) > 0
        new_index = np.cumsum(is_used) - 1
        total_scatter = max(float(scatter[complete].sum()), 0)
        return cls(lemmas[is_used], new_index[lemma_index], list(predictors), columns, means, weight, total_scatter)

    @property
    def n_rows(self) -> int:
        return round(float(self.weight.sum()))

    @cached_property
    def triangles(self) -> Floats:
        """Each lemma's weighted rows, rotated into as few as there are columns: the R of their QR decomposition.

        Least squares gives the same on these as on the rows. Only the first has any of the constant, so the others
        stand for the rows less the lemma's means.
        """
        weighted = (self.columns * np.sqrt(self.weight)).T
        n_columns = len(self.columns)
        triangles = np.zeros((len(self.lemmas), n_columns, n_columns))
        for triangle, rows in zip(triangles, self._rows_of_lemmas(), strict=True):
            top = dgeqrf(weighted[rows])[0][:n_columns]
            triangle[: len(top)] = top
        return np.triu(triangles)

    @cached_property
    def products(self) -> Floats:
        """Each lemma's sums of products of the columns, from which the jackknife refits without the rows."""
        return self.triangles.mT @ self.triangles

    def lemma_products(self, left: Floats, right: Floats) -> Floats:
        """Return, for each lemma, the weighted sum of products of each array in `left` with each in `right`."""
        return np.array([left[:, rows] * self.weight[rows] @ right[:, rows].T for rows in self._rows_of_lemmas()])

    def _rows_of_lemmas(self) -> list[slice]:
        bounds = np.searchsorted(self.lemma_index, np.arange(len(self.lemmas) + 1)).tolist()
        return [slice(start, end) for start, end in pairwise(bounds)]


def centred(products: Floats) -> Floats:
    """Return sums of products about their own means. The first column must be the constant."""
    return products - products[..., :, :1] * products[..., :1, :] / products[..., :1, :1]
