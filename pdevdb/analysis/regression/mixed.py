"""Models with random intercepts, fitted by REML with statsmodels' MixedLM."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.optimize import Bounds, minimize
from scipy.sparse.linalg import splu
from statsmodels.regression.mixed_linear_model import MixedLM, MixedLMParams, VCSpec

from pdevdb.analysis.regression.design import Design, Floats, Indices
from pdevdb.analysis.regression.inference import jackknife_error
from pdevdb.analysis.regression.levels import (
    constant_within,
    group_levels,
    indicators,
    n_levels,
    rotate,
    usable_factors,
)
from pdevdb.analysis.regression.linear import Component, Fit, coefficient_columns, fit_model
from pdevdb.common.errors import PdevdbError

# The bounds of a factor's variance, in residual variances. statsmodels divides by it, so it cannot be 0.
_LEAST_RATIO = 1e-9
_LARGEST_RATIO = 1e7


class _Estimates(NamedTuple):
    coefficients: Floats
    variances: Floats  # one a factor
    residual: float


def fit_mixed(design: Design, factors: dict[str, Indices]) -> Fit:
    """Fit the design's terms, and a random intercept for each factor, which gives each row's level."""
    plain = fit_model(design, with_lemmas=False)
    if not plain.r_squared < 1 - 1e-9:  # Nothing is left for the intercepts.
        return plain
    kept = [design.terms.index(term) + 1 for term in plain.terms[1:]]
    units = np.sqrt(design.columns[[0, *kept]] ** 2 @ design.weight / design.n_rows)
    data = np.vstack([design.columns[[0, *kept]] / units[:, None], design.columns[-1]])
    degrees = _degrees(design, data[:-1], factors)
    factors, notes = usable_factors(factors, data[:-1], design.n_rows)

    # This turns coefficients of the centred and scaled columns into those of the user's terms.
    to_terms = np.diag(1 / units)
    to_terms[0, 1:] = -design.means[kept] / units[1:]
    estimate, naive_error = plain.coefficients["estimate"], plain.coefficients["naive_std_error"]
    error = plain.coefficients["std_error"]
    components = []
    if factors:
        fitted = _fit_reml(design, data, factors)
        estimate = to_terms @ fitted.coefficients
        estimate[0] += design.means[-1]
        naive_error, jackknife = _errors(design, data, factors, fitted, to_terms)
        # The jackknife allows for all that a lemma's rows share, and the model for what crosses lemmas.
        error = np.where(np.isnan(error), np.nan, np.maximum(jackknife, naive_error))
        components = [
            Component(name, n_levels(levels), variance)
            for (name, levels), variance in zip(factors.items(), fitted.variances, strict=True)
        ]
        components.append(Component("residual", design.n_rows, fitted.residual))

    untestable = (degrees < 1) & ~np.isnan(error)
    notes += [f"{plain.terms[i]} has no p-value: too few levels differ in it." for i in np.flatnonzero(untestable)]
    columns = coefficient_columns(estimate, np.where(untestable, np.nan, error), degrees, naive_error, np.inf)
    fit = replace(plain, coefficients=columns, notes=plain.notes + notes, components=components)
    return replace(fit, r_squared=np.nan, adjusted_r_squared=np.nan) if factors else fit


def _degrees(design: Design, predictors: Floats, factors: dict[str, Indices]) -> Floats:
    """Return each term's degrees of freedom: the lemmas', or those of a factor within whose levels it is constant."""
    degrees = np.full(len(predictors), len(design.lemmas) - 1.0)
    for levels in factors.values():
        is_constant = constant_within(levels, predictors)
        degrees[is_constant] = np.minimum(degrees[is_constant], n_levels(levels) - is_constant.sum())
    return degrees


def _fit_reml(design: Design, data: Floats, factors: dict[str, Indices]) -> _Estimates:
    random = indicators(*factors.values())
    factor_of_level = np.repeat(np.arange(len(factors)), [n_levels(levels) for levels in factors.values()])
    weighted = random.T * design.weight
    level_products = (weighted @ random).tocsr()
    data_products = data * design.weight @ data.T
    data_products[-1, -1] += design.scatter
    groups = group_levels(level_products)
    level_rows, data_rows = rotate(level_products, weighted @ data.T, data_products, groups)

    matrices = [
        [rows[:, factor_of_level[group] == factor] for rows, group in zip(level_rows, groups, strict=True)]
        for factor in range(len(factors))
    ]
    labels = [[list(map(str, range(matrix.shape[1]))) for matrix in of_factor] for of_factor in matrices]
    group_of_row = np.repeat(np.arange(len(groups)), [len(rows) for rows in level_rows])
    model = MixedLM(data_rows[:, -1], data_rows[:, :-1], group_of_row, exog_vc=VCSpec(list(factors), labels, matrices))
    model.n_totobs = design.n_rows  # The rotation made the other rows zeros, so only their number counts.
    model.cov_pen = None  # no penalty, as its own fit() would set
    return _maximise(model, level_share=np.bincount(factor_of_level) / design.n_rows)


def _maximise(model: MixedLM, level_share: Floats) -> _Estimates:
    """Return the estimates at which statsmodels' REML likelihood is highest.

    MixedLM.fit takes no bounds, and fails to converge where a variance is 0, which is common. So SciPy searches, over
    the log of the variance of a level's mean: the factor's ratio to the residual variance, plus `level_share`.
    """

    def parameters(position: Floats) -> MixedLMParams:
        ratios = np.exp(position) - level_share
        no_slopes = np.empty((0, 0))
        coefficients, _ = model.get_fe_params(no_slopes, ratios)
        return MixedLMParams.from_components(coefficients, cov_re=no_slopes, vcomp=ratios)

    def loss(position: Floats) -> tuple[float, Floats]:
        at = parameters(position)
        _, _, slopes = model.score_full(at, calc_fe=False)
        return -model.loglike(at, profile_fe=False), -slopes * np.exp(position)

    bounds = Bounds(np.log(level_share + _LEAST_RATIO), np.log(_LARGEST_RATIO))
    start = np.log(level_share + 0.2)
    found = minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds, options={"ftol": 1e-13, "gtol": 1e-4})
    still_to_gain = np.clip(found.x - found.jac, bounds.lb, bounds.ub) - found.x
    if not np.abs(still_to_gain).max() < 0.05 or (found.x >= bounds.ub).any():
        raise PdevdbError("These random intercepts have no best fit", "Leave out the one with the most levels.")
    best = parameters(found.x)
    residual = model.get_scale(best.fe_params, best.cov_re, best.vcomp)
    ratios = np.where(best.vcomp < 2 * _LEAST_RATIO, 0, best.vcomp)
    return _Estimates(best.fe_params, ratios * residual, residual)


def _errors(
    design: Design, data: Floats, factors: dict[str, Indices], fitted: _Estimates, to_terms: Floats
) -> tuple[Floats, Floats]:
    """Return the model's own errors, as lme4 gives them, and those of a jackknife with the variances held fixed."""
    random = indicators(*factors.values())
    weighted = random.T * design.weight
    shrinkage = fitted.residual / np.maximum(fitted.variances, _LEAST_RATIO * fitted.residual)
    penalty = sparse.diags_array(np.repeat(shrinkage, [n_levels(levels) for levels in factors.values()]))
    predictors = data[:-1]
    absorbed = splu((weighted @ random + penalty).tocsc()).solve(weighted @ predictors.T)
    whitened = predictors - (random @ absorbed).T  # the inverse covariance of the rows, times the predictors

    own = design.lemma_products(whitened, data)
    total = own.sum(axis=0)
    covariance = to_terms @ np.linalg.inv(total[:, :-1]) @ to_terms.T * fitted.residual
    rest = total - own
    left_out = (np.linalg.pinv(rest[:, :, :-1]) @ rest[:, :, -1:])[:, :, 0]
    return np.sqrt(covariance.diagonal()), jackknife_error(left_out @ to_terms.T)
