"""Errors from a jackknife over lemmas, and the intervals and p-values that follow.

The rows of one lemma share KWICs and patterns, so only whole lemmas are independent.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtr, stdtrit

from pdevdb.analysis.regression.design import TOLERANCE, Design, Floats, centred

FEWEST_LEMMAS = 5


def jackknife_error(left_out: Floats) -> Floats:
    """Return standard errors from the estimates with each lemma left out in turn, one row a lemma."""
    return np.asarray(np.sqrt((len(left_out) - 1) * left_out.var(axis=0)))


def linear_errors(design: Design, kept: list[int], scale: Floats, *, with_lemmas: bool) -> Floats:
    """Return the jackknife errors of the intercept and the kept columns, or NaN for one that rests on one lemma."""
    own = centred(design.products) if with_lemmas else design.products
    rest = own.sum(axis=0) - own
    slopes, identified = _solve_each(rest if with_lemmas else centred(rest), kept, scale)
    slope_errors = np.where(identified, jackknife_error(slopes), np.nan)
    if with_lemmas or not identified.all():
        return np.append(np.nan, slope_errors)
    means = rest[:, 0] / rest[:, 0, :1] + design.means
    intercepts = means[:, -1] - (means[:, kept] * slopes).sum(axis=1)
    return np.append(jackknife_error(intercepts), slope_errors)


def p_value(estimate: Floats, error: Floats, degrees: Floats | float) -> Floats:
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.asarray(2 * stdtr(degrees, -np.abs(estimate / error)))


def interval(estimate: Floats, error: Floats, degrees: Floats | float) -> tuple[Floats, Floats]:
    reach = stdtrit(degrees, 0.975) * error
    return estimate - reach, estimate + reach


def _solve_each(swept: Floats, kept: list[int], scale: Floats) -> tuple[Floats, NDArray[np.bool_]]:
    """Return the slopes from each set of products, and for each term whether every set determines it."""
    scaled = swept / np.outer(scale, scale)
    among_terms = scaled[:, kept][:, :, kept]
    with_response = scaled[:, kept, -1]
    values, vectors = np.linalg.eigh(among_terms)
    is_empty = values <= TOLERANCE  # a direction in which the terms do not vary
    along = np.einsum("gij,gi->gj", vectors, with_response) / np.where(is_empty, np.inf, values)
    slopes = np.einsum("gij,gj->gi", vectors, along) * scale[-1] / scale[kept]
    part_in_empty = np.abs(vectors) * is_empty[:, None, :]
    return slopes, part_in_empty.max(axis=(0, 2), initial=0) < 1e-4
