"""What the study's own ratings and tags add to the dictionary's answer."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from pdevdb.analysis.forecast.arrays import Floats
from pdevdb.analysis.grouping.model import logistic_fit, pair_weights
from pdevdb.analysis.grouping.pairs import SOURCES, Pairs

_HALF_TRUSTED = 5  # Evidence from this many lines counts half.
_PRIOR_PAIRS = 3  # What is usual elsewhere counts as this many pairs in what is usual in a study.


@dataclass(frozen=True)
class EvidenceModel:
    """For each of SOURCES: its weight on the logit, and the confusability that was usual where that was fitted."""

    weights: dict[str, float]
    usual: dict[str, float]

    @classmethod
    def fit(cls, pairs: Pairs, same: Floats, logits: Floats) -> Self:
        """`logits` are the dictionary's, from a model that never saw these entries."""
        usual = {}
        for source in SOURCES:
            confusability, trust = _observed(pairs, source)
            usual[source] = round(float(np.average(confusability, weights=trust)), 4)
        design = np.column_stack([_excess(pairs, source, usual[source]) for source in SOURCES])
        slopes = logistic_fit(design, same, pair_weights(pairs), offset=logits)
        return cls(dict(zip(SOURCES, slopes, strict=True)), usual)

    def effects(self, pairs: Pairs) -> dict[str, Floats]:
        """Return what each source adds to each pair's logit: nothing, where it has no lines."""
        return {source: self.weights[source] * _excess(pairs, source, self.usual[source]) for source in SOURCES}


def _observed(pairs: Pairs, source: str) -> tuple[Floats, Floats]:
    """Return each pair's confusability, and how far to trust it, from 0 to 1."""
    n_lines = np.nan_to_num(pairs.columns[f"{source}_lines"])
    return np.nan_to_num(pairs.columns[source]), n_lines / (n_lines + _HALF_TRUSTED)


def _excess(pairs: Pairs, source: str, usual_elsewhere: float) -> Floats:
    """Return how much more confusable each pair is than the study's others.

    Careless annotators or a weak classifier confuse every pair, which says nothing about any of them.
    """
    confusability, trust = _observed(pairs, source)
    usual = (confusability @ trust + _PRIOR_PAIRS * usual_elsewhere) / (trust.sum() + _PRIOR_PAIRS)
    return np.asarray(trust * (confusability - usual))
