"""Every pair of patterns, with the terms that the forecast weighs and the rivalry that was observed."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from pdevdb.analysis.forecast.arrays import Floats, Index, Mask, entry_mean, entry_size
from pdevdb.store import Database

KEYS = ("lemma", "pattern_a", "pattern_b")
# Every predictor is offered to the fit, which drops those that do not raise rivalry.
PAIR_TERMS = (
    *("meaning", "overlap", "syntax", "rank", "attested", "headword", "wording", "context", "context_overlap"),
    *("shared_words", "example_words", "subject", "object", "transitivity"),
    *("field", "synonyms", "linked", "derivations"),
)
ENTRY_TERMS = ("small_entry", "close_entry")  # These set an entry's level, and the others order its pairs.
TERMS = PAIR_TERMS + ENTRY_TERMS
FREQUENCY_TERMS = ("rank", "attested", "small_entry")

_PAIRS = """
    SELECT *, dense_rank() OVER (ORDER BY lemma) - 1 AS lemma_index
    FROM detail.forecast_predictor
    LEFT JOIN detail.forecast_overlap USING (lemma, pattern_a, pattern_b)
    LEFT JOIN pair_rivalry USING (lemma, pattern_a, pattern_b)
    ORDER BY lemma, pattern_a, pattern_b
"""


@dataclass(frozen=True)
class Pairs:
    """Rows are sorted by lemma. `terms` has a column for each of TERMS; what is unknown or unrated is NaN."""

    keys: dict[str, NDArray[np.object_]]
    lemmas: NDArray[np.object_]
    lemma_index: Index
    terms: Floats
    observed: Floats

    @classmethod
    def read(cls, db: Database, *, with_kwics: bool = True) -> Self:
        rows = db.arrays(_PAIRS)
        for name in ("overlap", "context_overlap") if with_kwics else ():
            by_kwics = rows[f"kwic_{name}"]
            rows[name] = np.where(np.isnan(by_kwics), rows[name], by_kwics)
        entry = rows["lemma_index"]
        columns = [rows[term] - entry_mean(rows[term], entry) for term in PAIR_TERMS]
        smallness = -np.log(entry_size(entry))[entry]
        closeness = entry_mean(rows["meaning"], entry)
        terms = np.column_stack([*columns, smallness, closeness]).round(9)
        # Ratings of an entry that the dictionary lacks have nothing to teach about its terms.
        observed = np.where(np.isnan(closeness), np.nan, rows["mean_rivalry"])
        _, first = np.unique(entry, return_index=True)
        return cls({name: rows[name] for name in KEYS}, rows["lemma"][first], entry, terms, observed)

    @property
    def rated(self) -> Mask:
        return ~np.isnan(self.observed)

    @property
    def rated_lemmas(self) -> list[str]:
        return list(self.lemmas[np.unique(self.lemma_index[self.rated])])
