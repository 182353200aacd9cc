"""How likely two patterns are to be one sense, by the dictionary alone: two logistic regressions in a row.

The first weighs the pair's own predictors. The second sees the first one's answers for the whole entry, since two
patterns that go with the same others belong together.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import expit

from pdevdb.analysis.forecast.arrays import Floats, entry_mean
from pdevdb.analysis.grouping.pairs import Pairs

_OF_ANY_DICTIONARY = ("example_words", "object", "transitivity", "small_entry")
_OF_WORDNET = ("syntax", "one_attested", "headword", "field", "synonyms", "linked", "derivations")
# The predictors for each kind of entry, with and without an encoder. The first is the main measure of likeness.
PREDICTORS = {
    ("wordnet", True): ("context", "wording", *_OF_ANY_DICTIONARY, *_OF_WORDNET),
    ("wordnet", False): ("shared_words", *_OF_ANY_DICTIONARY, *_OF_WORDNET),
    ("plain", True): ("wording", "subject", *_OF_ANY_DICTIONARY),
    ("plain", False): ("shared_words", "subject", *_OF_ANY_DICTIONARY),
}
KINDS = ("wordnet", "plain")


@dataclass(frozen=True)
class Logit:
    """A logistic regression on named terms. An unknown term counts as its centre."""

    intercept: float
    weights: dict[str, float]
    centres: dict[str, float]

    @classmethod
    def fit(cls, terms: dict[str, Floats], same: Floats, weights: Floats) -> Self:
        """`same` is 1 for one sense, 0 for two and NaN if unknown."""
        known = ~np.isnan(same)
        centres = {name: float(np.nanmean(values[known])) for name, values in terms.items()}
        columns = [np.nan_to_num(values - centres[name]) for name, values in terms.items()]
        intercept, *slopes = logistic_fit(np.column_stack([np.ones(len(same)), *columns]), same, weights)
        rounded = {name: round(centre, 4) for name, centre in centres.items()}
        return cls(intercept, dict(zip(terms, slopes, strict=True)), rounded)

    def effects(self, terms: dict[str, Floats]) -> dict[str, Floats]:
        """Return what each term adds to each pair's logit."""
        return {name: np.nan_to_num(terms[name] - self.centres[name]) * self.weights[name] for name in terms}

    def logits(self, terms: dict[str, Floats]) -> Floats:
        return np.asarray(self.intercept + sum(self.effects(terms).values()))


@dataclass(frozen=True)
class DictionaryModel:
    predictors: tuple[str, ...]
    of_pair: Logit
    of_entry: Logit

    @classmethod
    def fit(cls, pairs: Pairs, same: Floats, predictors: tuple[str, ...]) -> Self:
        weights = pair_weights(pairs)
        terms = _pair_terms(pairs, predictors)
        of_pair = Logit.fit(terms, same, weights)
        of_entry = Logit.fit(_entry_terms(pairs, of_pair.logits(terms)), same, weights)
        return cls(predictors, of_pair, of_entry)

    def logits(self, pairs: Pairs) -> Floats:
        first = self.of_pair.logits(_pair_terms(pairs, self.predictors))
        return self.of_entry.logits(_entry_terms(pairs, first))

    def effects(self, pairs: Pairs) -> dict[str, Floats]:
        """Return what each of the pair's own predictors adds to the first logit."""
        return self.of_pair.effects(_pair_terms(pairs, self.predictors))


def pair_weights(pairs: Pairs) -> Floats:
    """Return each pair's weight in a fit. A few huge entries have half of all pairs, and would otherwise rule it."""
    return np.asarray(np.bincount(pairs.entry)[pairs.entry] ** -0.25)


def logistic_fit(design: Floats, same: Floats, weights: Floats, offset: Floats | None = None) -> list[float]:
    """Return the coefficients, from the rows where `same` is known."""
    from statsmodels.genmod.families import Binomial
    from statsmodels.genmod.generalized_linear_model import GLM

    known = ~np.isnan(same)
    offset = np.zeros(len(same)) if offset is None else offset
    model = GLM(same[known], design[known], Binomial(), offset=offset[known], var_weights=weights[known])
    return [round(float(value), 4) for value in model.fit().params]


def _pair_terms(pairs: Pairs, predictors: tuple[str, ...]) -> dict[str, Floats]:
    terms = {name: pairs.columns[name] for name in predictors}
    return terms | {"nearest": pairs.nearest(terms[predictors[0]])}


def _entry_terms(pairs: Pairs, logits: Floats) -> dict[str, Floats]:
    inverse_size = np.exp(pairs.columns["small_entry"])
    return {
        "logit": logits,
        "same_company": pairs.same_company(expit(logits)),
        # In an entry of two the mean is the pair's own logit, which must not count against it.
        "mean_logit": entry_mean(logits, pairs.entry) * (1 - 2 * inverse_size),
        "small_entry": pairs.columns["small_entry"],
        "inverse_size": inverse_size,
    }
