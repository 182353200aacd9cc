"""The forecasting model: a ridge regression with no negative weights, on the logit of mean rivalry."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import brentq, nnls
from scipy.special import expit, logit

from pdevdb.analysis.forecast.arrays import Floats, Mask, folds_of
from pdevdb.analysis.forecast.pairs import TERMS, Pairs

FEWEST_LEMMAS = 3  # one to forecast, one to choose the penalty on, and one to fit to
_PENALTIES = (0.01, 0.1, 0.3, 1.0, 3.0, 100.0)
_LOWEST = 3  # Rivalry runs from 3 to 21.
_RANGE = 18
_MARGIN = 0.25  # keeps the logit finite at the ends of the scale


@dataclass(frozen=True)
class Model:
    """The arrays have a value for each of TERMS. A term counts only up to its ceiling."""

    intercept: float
    weights: Floats
    centres: Floats
    ceilings: Floats

    def effects(self, terms: Floats) -> Floats:
        """Return what each term adds to each pair's logit. An unknown one adds nothing."""
        return np.nan_to_num(np.minimum(terms, self.ceilings) - self.centres) * self.weights

    def predict(self, terms: Floats) -> Floats:
        logits = self.intercept + self.effects(terms).sum(axis=1)
        return np.asarray(_LOWEST + _RANGE * expit(logits))


def fit(pairs: Pairs, terms: Sequence[str] = TERMS) -> Model:
    """Return the model of all the rated pairs."""
    return _Training(pairs, terms).fit()


def held_out(pairs: Pairs, terms: Sequence[str] = TERMS) -> Iterator[tuple[Mask, Model]]:
    """Yield the rows of each rated lemma, with a model that comes from the other lemmas alone."""
    training = _Training(pairs, terms)
    fold_of_lemma = np.full(len(pairs.lemmas), -1)
    fold_of_lemma[pairs.lemma_index[pairs.rated]] = training.fold
    for fold in np.unique(training.fold):
        yield fold_of_lemma[pairs.lemma_index] == fold, training.fit(without=fold)


class _Training:
    """The rated pairs, with each fold's sums of products, from which every fit follows."""

    def __init__(self, pairs: Pairs, terms: Sequence[str]) -> None:
        lemma = pairs.lemma_index[pairs.rated]
        self.fold = folds_of(lemma)
        self.observed = pairs.observed[pairs.rated]
        # An entry counts by its number of patterns, not of pairs, or a large one would outweigh all others.
        self.weight = 1 / np.sqrt(np.bincount(lemma)[lemma])
        given = np.ma.masked_invalid(pairs.terms[pairs.rated] * np.isin(TERMS, terms))
        self.terms = np.where(given.mask, given.mean(axis=0).filled(0), given.data)

        response = logit((self.observed - _LOWEST + _MARGIN) / (_RANGE + 2 * _MARGIN))
        columns = np.column_stack([np.ones(len(lemma)), self.terms, response])
        columns *= np.sqrt(self.weight)[:, None]
        parts = (columns[self.fold == fold] for fold in np.unique(self.fold))
        self.products = np.array([part.T @ part for part in parts])

    def fit(self, without: int = -1) -> Model:
        folds = self.products[np.arange(len(self.products)) != without]
        total = folds.sum(axis=0)
        penalty = min(_PENALTIES, key=lambda penalty: _held_out_error(folds, penalty))
        weights = _ridge(total, penalty)[1:].round(9)  # or a dropped term's dust would break ties
        centres = total[0, 1:-1] / total[0, 0]
        rows = self.fold != without
        intercept = self._intercept(rows, (self.terms[rows] - centres) @ weights)
        # The ratings say nothing of an entry that is smaller, or a pair that is closer, than any rated one.
        ceilings = self.terms[rows].max(axis=0)
        return Model(intercept, weights, centres, ceilings)

    def _intercept(self, rows: Mask, logits: Floats) -> float:
        """Return the intercept that gives the mean observed, which a mean of logits would not."""
        weight = self.weight[rows]
        observed = np.average(self.observed[rows] - _LOWEST, weights=weight) / _RANGE
        observed = np.clip(observed, 1e-6, 1 - 1e-6)

        def excess(intercept: float) -> float:
            return float(np.average(expit(intercept + logits), weights=weight) - observed)

        return float(brentq(excess, -100, 100))


def _held_out_error(folds: Floats, penalty: float) -> float:
    """Return the sum of squared errors when each fold is predicted from the others."""
    total = folds.sum(axis=0)
    error = 0.0
    for fold in folds:
        residual = np.append(_ridge(total - fold, penalty), -1)
        error += residual @ fold @ residual
    return error


def _ridge(products: Floats, penalty: float) -> Floats:
    """Return the intercept and the weights, from the products of 1, the terms and the response."""
    count = products[0, 0]
    means = products[0, 1:] / count
    about_mean = products[1:, 1:] - count * np.outer(means, means)
    squares, with_response = about_mean[:-1, :-1], about_mean[:-1, -1]
    root = np.linalg.cholesky(squares + np.diag(penalty * squares.diagonal() + 1e-6 * count))
    weights, _ = nnls(root.T, np.linalg.solve(root, with_response))
    return np.append(means[-1] - means[:-1] @ weights, weights)
