"""The stored semlabel vectors as a space with distances in it."""

import numpy as np
from numpy.typing import NDArray

from pdevdb.distances.sets import Floats, Indices
from pdevdb.store import Database

_BLOCK = 1024  # Small blocks stay in the processor's cache.
_ROWS_AT_ONCE = 64


class LabelSpace:
    """`largest` and `mean` range over all pairs of distinct semlabels with vectors. Without a pair they are NaN."""

    def __init__(self, db: Database) -> None:
        stored = db.arrays("SELECT label, vector FROM semlabel_vector ORDER BY label")
        self.row_of = {label: row for row, label in enumerate(stored["label"])}
        self.largest = self.mean = float("nan")
        count = len(self.row_of)
        self.vectors: Floats = np.stack(list(stored["vector"])) if count else np.empty((0, 0))
        if count > 1:
            cosines = (self.vectors[i : i + _ROWS_AT_ONCE] @ self.vectors[i:].T for i in range(0, count, _ROWS_AT_ONCE))
            self.largest = float(_distance(min(block.min() for block in cosines)))
            total = self.vectors.sum(axis=0)
            self.mean = float(_distance((total @ total - count) / (count * (count - 1))))

    def gaps(self, labels: NDArray[np.object_], a: Indices, b: Indices) -> Floats:
        """The distance from each `labels[a]` to `labels[b]`: the mean, where either has no vector."""
        rows = np.array([self.row_of.get(label, -1) for label in labels], dtype=np.intp)
        a, b = rows[a], rows[b]
        known = (a >= 0) & (b >= 0)
        gaps = np.full(len(a), self.mean)
        gaps[known] = np.where(a[known] == b[known], 0, cosine_gaps(self.vectors, a[known], b[known]))
        return gaps


def label_space(db: Database) -> LabelSpace:
    return db.shared(LabelSpace, reads=["semlabel_vector"])


def cosine_gaps(vectors: NDArray[np.floating], a: Indices, b: Indices) -> Floats:
    """The distance between each two rows of unit vectors."""
    cosines = np.empty(len(a))
    for start in range(0, len(a), _BLOCK):
        block = slice(start, start + _BLOCK)
        cosines[block] = np.einsum("ij,ij->i", vectors[a[block]], vectors[b[block]])
    return _distance(cosines)


def _distance(cosine: Floats) -> Floats:
    return np.maximum(1 - cosine, 0) / 2
