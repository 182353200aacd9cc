"""Every pair of patterns, with the terms that a model weighs and the rivalry that was observed."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from pdevdb.analysis.forecast.arrays import Floats, entry_mean
from pdevdb.store import Database

# Each term, with its reason in words when it is high and when it is low. None can lower a forecast by being high.
REASONS = {
    "meaning": ("close in meaning", "far apart in meaning"),
    "overlap": ("both near the verb's main uses", "one far from the verb's main uses"),
    "syntax": ("alike in syntax", "unlike in syntax"),
    "rank": ("commoner patterns", "rarer patterns"),
    "attested": ("attested in the corpus", "unattested in the corpus"),
    "headword": ("the main word for these senses", "a minor word for these senses"),
    "small_entry": ("a small entry", "a large entry"),
    "close_entry": ("an entry of close meanings", "an entry of varied meanings"),
}
KEYS = ("lemma", "pattern_a", "pattern_b")
TERMS = tuple(REASONS)
FREQUENCY_TERMS = ("rank", "attested", "small_entry")


@dataclass(frozen=True)
class Pairs:
    """Rows are sorted by lemma. `terms` has a column for each of TERMS; what is unknown or unrated is NaN."""

    keys: dict[str, NDArray[np.object_]]
    lemmas: NDArray[np.object_]
    lemma_index: NDArray[np.intp]
    terms: Floats
    observed: Floats

    @classmethod
    def read(cls, db: Database, *, with_kwics: bool = True) -> Self:
        rows = db.arrays(
            """
            SELECT *, dense_rank() OVER (ORDER BY lemma) - 1 AS lemma_index,
                CASE WHEN ? THEN coalesce(kwic_overlap, overlap) ELSE overlap END AS chosen_overlap
            FROM detail.forecast_predictor LEFT JOIN pair_rivalry USING (lemma, pattern_a, pattern_b)
            ORDER BY lemma, pattern_a, pattern_b
            """,
            with_kwics,
        )
        rows["overlap"], index = rows["chosen_overlap"], rows["lemma_index"]
        _, first, n_pairs = np.unique(index, return_index=True, return_counts=True)

        n_patterns = (1 + np.sqrt(1 + 8 * n_pairs)) / 2
        of_entry = {"small_entry": -np.log(n_patterns)[index], "close_entry": entry_mean(rows["meaning"], index)}
        columns = [of_entry[t] if t in of_entry else rows[t] - entry_mean(rows[t], index) for t in TERMS]
        # Ratings of an entry that the dictionary lacks have nothing to teach about its terms.
        observed = np.where(np.isnan(of_entry["close_entry"]), np.nan, rows["mean_rivalry"])
        keys = {name: rows[name] for name in KEYS}
        return cls(keys, rows["lemma"][first], index, np.round(np.column_stack(columns), 9), observed)

    @property
    def rated(self) -> NDArray[np.bool_]:
        return ~np.isnan(self.observed)

    @property
    def rated_lemmas(self) -> list[str]:
        return list(self.lemmas[np.unique(self.lemma_index[self.rated])])
