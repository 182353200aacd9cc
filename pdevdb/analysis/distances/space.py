"""The stored semlabel vectors as a space with distances in it."""

import numpy as np
from numpy.typing import NDArray

from pdevdb.analysis.distances.sets import Floats, Gaps, Indices
from pdevdb.store import Database

_BLOCK = 1024  # Small blocks stay in the processor's cache.
_ROWS_AT_ONCE = 64


class LabelSpace:
    """`largest` and `mean` range over all pairs of distinct semlabels with vectors. Without a pair they are NaN."""

    def __init__(self, db: Database) -> None:
        stored = db.arrays("SELECT label, vector FROM detail.semlabel_vector ORDER BY label")
        self.row_of = {label: row for row, label in enumerate(stored["label"])}
        self.largest = self.mean = float("nan")
        count = len(self.row_of)
        self.vectors: Floats = np.stack(list(stored["vector"])) if count else np.zeros((1, 1))
        if count > 1:
            starts = range(0, count, _ROWS_AT_ONCE)
            blocks = (self.vectors[start : start + _ROWS_AT_ONCE] @ self.vectors[start:].T for start in starts)
            self.largest = float(_distance(min(cosines.min() for cosines in blocks)))
            total = self.vectors.sum(axis=0)
            mean_cosine = (total @ total - count) / (count * (count - 1))
            self.mean = float(_distance(mean_cosine))

    def gaps_among(self, labels: list[str]) -> Gaps:
        """Return the distance between labels by their index. It is the mean where either label has no vector."""
        rows = np.array([self.row_of.get(label, -1) for label in labels], np.intp)
        vectors = self.vectors[rows]
        is_known = rows >= 0
        return lambda a, b: np.where(is_known[a] & is_known[b], cosine_gaps(vectors, a, b), self.mean)


def label_space(db: Database) -> LabelSpace:
    return db.shared(LabelSpace, reads=["detail.semlabel_vector"])


def cosine_gaps(vectors: NDArray[np.floating], a: Indices, b: Indices) -> Floats:
    """Return the distance between each two rows of unit vectors."""
    cosines = np.empty(len(a))
    for start in range(0, len(a), _BLOCK):
        block = slice(start, start + _BLOCK)
        cosines[block] = np.einsum("ij,ij->i", vectors.take(a[block], 0), vectors.take(b[block], 0))
    cosines[a == b] = 1  # or rounding would leave a row a little way from itself
    return _distance(cosines)


def _distance(cosine: Floats) -> Floats:
    return np.maximum(1 - cosine, 0) / 2
