"""Every pair of patterns as arrays, with what the dictionary and the study's lines say of it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from pdevdb.analysis.forecast.arrays import Floats, Index, Mask, entry_mean, entry_size, triangle
from pdevdb.store import Database

SOURCES = ("ratings", "annotators", "classifier")
# With the patterns in the order of their ids, this gives each entry's pairs in the order of `triangle`.
PAIR_ORDER = "lemma, least(pattern_a, pattern_b), greatest(pattern_a, pattern_b)"

_EVIDENCE = ", ".join(
    f"max(confusability) FILTER (source = '{source}') AS {source}, "
    f"max(n_lines) FILTER (source = '{source}') AS {source}_lines"
    for source in SOURCES
)
_PAIRS = f"""
    SELECT predictor.*, evidence.* EXCLUDE (lemma, pattern_a, pattern_b), coalesce(contrast, '') AS contrast,
        dense_rank() OVER (ORDER BY lemma) - 1 AS entry
    FROM detail.forecast_predictor AS predictor
    LEFT JOIN (SELECT lemma, pattern_a, pattern_b, {_EVIDENCE} FROM detail.pair_confusability GROUP BY ALL) AS evidence
        USING (lemma, pattern_a, pattern_b)
    LEFT JOIN detail.pair_contrast USING (lemma, pattern_a, pattern_b)
    ORDER BY {PAIR_ORDER}
"""


@dataclass(frozen=True)
class Pairs:
    """Each entry has all its pairs, in the order of `triangle`. What is unknown is NaN."""

    columns: dict[str, Any]
    entry: Index

    @classmethod
    def read(cls, db: Database) -> Self:
        columns = db.arrays(_PAIRS)
        entry = columns.pop("entry")
        columns["small_entry"] = -np.log(entry_size(entry))[entry]
        columns["one_attested"] = np.where(np.isnan(columns["attested"]), np.nan, columns["attested"] == 0.5)
        # WordNet has two semantic types and PDEV has hundreds, so only the differences within an entry carry over.
        for slot in ("subject", "object"):
            columns[slot] = columns[slot] - entry_mean(columns[slot], entry)
        return cls(columns, entry)

    def of_entries(self, rows: Mask) -> Self:
        """Return these rows, which must be whole entries."""
        _, entry = np.unique(self.entry[rows], return_inverse=True)
        return type(self)({name: column[rows] for name, column in self.columns.items()}, entry)

    @property
    def in_wordnet(self) -> Mask:
        """Whether all the patterns of the pair's entry are WordNet senses."""
        outside = self.entry[~self.knows("field")]
        return ~np.isin(self.entry, outside)

    @property
    def has_texts(self) -> Mask:
        return self.knows("shared_words")

    def knows(self, column: str) -> Mask:
        known: Mask = ~np.isnan(self.columns[column])
        return known

    def nearest(self, likeness: Floats) -> Floats:
        """Return the mean of the two patterns' likenesses to their nearest neighbours in the entry."""
        nearest = np.empty(len(likeness))
        for rows, matrices in self._matrices(likeness, diagonal=np.nan):
            highest = np.fmax.reduce(matrices, axis=2)
            a, b = triangle(highest.shape[1])
            nearest[rows] = (highest[:, a] + highest[:, b]).ravel() / 2
        return nearest

    def same_company(self, probability: Floats) -> Floats:
        """Return the cosine between the two patterns' probabilities of being one sense with each in the entry."""
        cosines = np.empty(len(probability))
        for rows, matrices in self._matrices(probability, diagonal=1):
            matrices /= np.linalg.norm(matrices, axis=2, keepdims=True)
            a, b = triangle(matrices.shape[1])
            cosines[rows] = (matrices @ matrices.mT)[:, a, b].ravel()
        return cosines

    def _matrices(self, values: Floats, diagonal: float) -> Iterator[tuple[Mask, Floats]]:
        """Yield the rows of all the entries of one size, and a square matrix of values for each of those entries."""
        sizes = entry_size(self.entry)[self.entry]
        for size in np.unique(sizes).tolist():
            rows = sizes == size
            a, b = triangle(size)
            given = values[rows].reshape(-1, len(a))
            matrices = np.full((len(given), size, size), diagonal, float)
            matrices[:, a, b] = matrices[:, b, a] = given
            yield rows, matrices
