"""Linear models by statsmodels' weighted least squares, with the paper's errors and a jackknife over lemmas."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from statsmodels.regression.linear_model import OLS

from pdevdb.analysis.regression.design import TOLERANCE, Design, Floats, centred
from pdevdb.analysis.regression.inference import FEWEST_LEMMAS, interval, linear_errors, p_value
from pdevdb.common.wording import listed

# A jackknife error this far below the naive one shows that the lemmas are copies of each other, not a sample.
_LEAST_ERROR_RATIO = 0.01


class Component(NamedTuple):
    """A source of variance."""

    name: str
    n_levels: int
    variance: float


@dataclass(frozen=True)
class Fit:
    terms: list[str]
    coefficients: dict[str, Floats]  # the columns of `coefficient`, one value a term
    r_squared: float
    adjusted_r_squared: float
    between_lemmas: float
    notes: list[str]
    components: list[Component] = field(default_factory=list)


class _Slopes(NamedTuple):
    estimates: Floats
    covariance: Floats  # per unit of residual variance
    residual: float  # the sum of squares


def fit_model(design: Design, *, with_lemmas: bool, lemma_cost: float = 1) -> Fit:
    """Fit an intercept and the terms. `with_lemmas` gives what one dummy per lemma would, without making dummies.

    `lemma_cost` is the degrees of freedom that each of those dummies costs in the adjusted R².
    """
    total = design.products.sum(axis=0)
    # A group is what has a constant of its own: each lemma, or all the rows.
    groups = design.products if with_lemmas else total[None]
    scale = np.sqrt(np.maximum(total.diagonal(), np.finfo(float).tiny))
    kept = _independent_columns(centred(groups).sum(axis=0) / np.outer(scale, scale))
    terms = ["intercept", *(design.terms[column - 1] for column in kept)]

    slopes = _fit_slopes(design, kept, scale, with_lemmas=with_lemmas)
    constants, constant_variances = _constants(groups, design.means, kept, slopes)
    estimate = np.r_[constants[0], slopes.estimates, constants[1:]]
    variances = np.r_[constant_variances[0], slopes.covariance.diagonal(), constant_variances[1:]]
    degrees = design.n_rows - len(estimate)
    naive_error = np.sqrt(variances * (slopes.residual / degrees if degrees > 0 else np.nan))

    left_out = [term for term in design.terms if term not in terms]
    notes = [f"{term} is left out: it is constant, or follows from other terms." for term in left_out]
    error = np.full(len(estimate), np.nan)
    n_lemmas = len(design.lemmas)
    spread = total[-1, -1] + design.scatter
    if total[-1, -1] == 0 and spread <= TOLERANCE * design.n_rows * design.means[-1] ** 2:
        spread = naive_error[:] = np.nan
        notes = ["There is nothing to explain: every row has the same value."]
    elif slopes.residual <= TOLERANCE * (spread + design.n_rows):
        naive_error[:] = np.nan
        notes.append("There are no p-values: the model fits every row exactly.")
    elif n_lemmas < FEWEST_LEMMAS:
        notes.append(
            f"There are no p-values: a sound test takes {FEWEST_LEMMAS} lemmas, and this model has {n_lemmas}."
        )
    else:
        error[: len(terms)] = linear_errors(design, kept, scale, with_lemmas=with_lemmas)
        notes += _withhold_unsound(terms, error, naive_error)

    unexplained = slopes.residual / spread
    degrees_left = design.n_rows - len(terms) - (lemma_cost * (len(groups) - 1) if len(groups) > 1 else 0)
    adjustment = (design.n_rows - 1) / degrees_left if degrees > 0 and degrees_left > 0 else np.nan
    within_lemmas = centred(design.products)[:, -1, -1].sum() + design.scatter
    if with_lemmas:
        terms += [f"lemma[{lemma}]" for lemma in design.lemmas[1:]]
    return Fit(
        terms=terms,
        coefficients=coefficient_columns(estimate, error, n_lemmas - 1, naive_error, degrees),
        r_squared=float(np.maximum(1 - unexplained, 0)),
        adjusted_r_squared=float(np.maximum(1 - unexplained * adjustment, 0)),
        between_lemmas=float(np.maximum(1 - within_lemmas / spread, 0)),
        notes=notes,
    )


def coefficient_columns(
    estimate: Floats, error: Floats, degrees: Floats | float, naive_error: Floats, naive_degrees: float
) -> dict[str, Floats]:
    low, high = interval(estimate, error, degrees)
    return {
        "estimate": estimate,
        "std_error": error,
        "low": low,
        "high": high,
        "p_value": p_value(estimate, error, degrees),
        "naive_std_error": naive_error,
        "naive_p_value": p_value(estimate, naive_error, naive_degrees),
    }


def _withhold_unsound(terms: list[str], error: Floats, naive_error: Floats) -> list[str]:
    """Set to NaN each jackknife error that only shows the lemmas to be alike, and say why any is missing."""
    of_one_lemma = [term for place, term in enumerate(terms) if place and np.isnan(error[place])]
    notes = [f"{term} has no p-value: it rests on one lemma." for term in of_one_lemma]
    is_copied = error < _LEAST_ERROR_RATIO * naive_error
    error[is_copied] = np.nan
    if is_copied.any():
        copied = listed([terms[place] for place in np.flatnonzero(is_copied)], most=5)
        notes.append(f"There is no p-value for {copied}: every lemma gives the same estimate, as copies of one would.")
    return notes


def _independent_columns(products: Floats) -> list[int]:
    """Return the terms' columns, less each that the ones before it determine."""
    kept = []
    for column in range(1, len(products) - 1):
        if products[column, column] > TOLERANCE:
            kept.append(column)
            products = products - np.outer(products[column], products[column]) / products[column, column]
    return kept


def _fit_slopes(design: Design, kept: list[int], scale: Floats, *, with_lemmas: bool) -> _Slopes:
    """Fit the rows less their group's means, which absorbs the groups' constants (Frisch, Waugh and Lovell)."""
    triangles = design.triangles[:, 1:] if with_lemmas else design.triangles  # The overall means are off already.
    rows = triangles.reshape(-1, len(scale))
    response = rows[:, -1]
    if not kept:
        return _Slopes(np.empty(0), np.empty((0, 0)), float(response @ response) + design.scatter)
    units = scale[kept]
    fitted = OLS(response, rows[:, kept] / units, hasconst=False).fit()
    covariance = fitted.normalized_cov_params / np.outer(units, units)
    return _Slopes(fitted.params / units, covariance, fitted.ssr + design.scatter)


def _constants(groups: Floats, overall_means: Floats, kept: list[int], slopes: _Slopes) -> tuple[Floats, Floats]:
    """Return the first group's intercept and how each other group's differs, and their variances as in _Slopes."""
    sizes = groups[:, 0, 0]
    means = groups[:, 0] / sizes[:, None]
    means[1:] -= means[0]
    means[0] += overall_means
    of_terms = means[:, kept]
    variance_of_mean = 1 / sizes
    variance_of_mean[1:] += variance_of_mean[0]
    variance_of_slopes = (of_terms @ slopes.covariance * of_terms).sum(axis=1)
    return means[:, -1] - of_terms @ slopes.estimates, variance_of_mean + variance_of_slopes
