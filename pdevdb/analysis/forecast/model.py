"""The forecasting model: a ridge regression with no negative weights, on the logit of mean rivalry."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import brentq, nnls
from scipy.special import expit, logit

from pdevdb.analysis.forecast.pairs import TERMS, Pairs
from pdevdb.analysis.rated import HIGHEST, LOWEST
from pdevdb.analysis.regression.moments import Floats, Moments, centred

FEWEST_LEMMAS = 3  # one to forecast, one to choose the penalty on, and one to fit to
MOST_FOLDS = 30  # past this many lemmas, several are left out at a time
_PENALTIES = (0.01, 0.1, 0.3, 1.0, 3.0, 100.0)
_RANGE = HIGHEST - LOWEST
_MARGIN = 0.25  # keeps the logit finite at the ends of the scale


@dataclass(frozen=True)
class Model:
    """`weights` and `centres` have a value for each of TERMS."""

    intercept: float
    weights: Floats
    centres: Floats

    def effects(self, terms: Floats) -> Floats:
        """What each term adds to each pair's logit. An unknown one adds nothing."""
        return np.nan_to_num(terms - self.centres) * self.weights

    def predict(self, terms: Floats) -> Floats:
        return np.asarray(LOWEST + _RANGE * expit(self.intercept + self.effects(terms).sum(axis=1)))


def fit(pairs: Pairs, terms: Sequence[str] = TERMS) -> Model:
    """The model of all the rated pairs."""
    return _Training(pairs, terms).fit()


def held_out(pairs: Pairs, terms: Sequence[str] = TERMS) -> Iterator[tuple[NDArray[np.bool_], Model]]:
    """The rows of each rated lemma, with a model whose terms, penalty and weights come from the other lemmas alone."""
    training = _Training(pairs, terms)
    for fold in range(len(training.products)):
        yield training.fold_of_lemma[pairs.lemma_index] == fold, training.fit(without=fold)


class _Training:
    def __init__(self, pairs: Pairs, terms: Sequence[str]) -> None:
        index, self.observed = pairs.lemma_index[pairs.rated], pairs.observed[pairs.rated]
        rated_lemmas = np.unique(index)
        self.fold_of_lemma = np.full(len(pairs.lemmas), -1)
        self.fold_of_lemma[rated_lemmas] = np.arange(len(rated_lemmas)) % MOST_FOLDS
        self.fold = self.fold_of_lemma[index]
        # An entry counts by its number of patterns, not of pairs, or one large entry would outweigh all the others.
        self.weight = np.bincount(index)[index].astype(float) ** -0.5
        given = np.ma.masked_invalid(pairs.terms[pairs.rated] * np.isin(TERMS, terms))
        self.terms = np.where(given.mask, given.mean(axis=0).filled(0), given.data)
        response = logit((self.observed - LOWEST + _MARGIN) / (_RANGE + 2 * _MARGIN))
        columns = dict(zip(TERMS, self.terms.T, strict=True))
        by_lemma = Moments.from_rows(pairs.lemmas, index, columns, response, self.weight).products
        self.products = np.array([by_lemma[fold::MOST_FOLDS].sum(axis=0) for fold in range(self.fold.max() + 1)])

    def fit(self, without: int = -1) -> Model:
        folds = self.products[np.arange(len(self.products)) != without]
        total = folds.sum(axis=0)

        def error(penalty: float) -> float:
            residuals = [np.r_[_ridge(total - fold, penalty), -1] for fold in folds]
            return float(np.einsum("fi,fij,fj", residuals, folds, residuals))

        weights = _ridge(total, min(_PENALTIES, key=error))[1:].round(9)  # or a dropped term's dust would break ties
        centres = total[0, 1:-1] / total[0, 0]
        # A mean of logits is not the logit of the mean, so the intercept is set to give the mean observed.
        rows = self.fold != without
        scores, weight = (self.terms[rows] - centres) @ weights, self.weight[rows]
        share = np.clip(np.average(self.observed[rows] - LOWEST, weights=weight) / _RANGE, 1e-6, 1 - 1e-6)
        intercept = brentq(lambda at: np.average(expit(at + scores), weights=weight) - share, -100, 100)
        return Model(intercept, weights, centres)


def _ridge(products: Floats, penalty: float) -> Floats:
    """The intercept and the weights, from the products of 1, the terms and the response."""
    about_mean, means = centred(products), products[0, 1:] / products[0, 0]
    squares, with_response = about_mean[1:-1, 1:-1], about_mean[1:-1, -1]
    root = np.linalg.cholesky(squares + np.diag(penalty * squares.diagonal() + 1e-6 * products[0, 0]))
    weights = nnls(root.T, np.linalg.solve(root, with_response))[0]
    return np.append(means[-1] - means[:-1] @ weights, weights)
