"""Intervals and p-values."""

import numpy as np
from scipy.special import stdtr, stdtrit

from pdevdb.analysis.regression.moments import Floats

FEWEST_LEMMAS = 5
# Below this share of its sum of squares, a variable's spread is rounding error.
TOLERANCE = 1e-11


def jackknife_error(left_out: Floats) -> Floats:
    """Standard errors from the estimates with each lemma left out in turn, one row a lemma.

    The rows of one lemma share KWICs and patterns, so only whole lemmas are independent.
    """
    return np.asarray(np.sqrt((len(left_out) - 1) * left_out.var(axis=0)))


def p_value(estimate: Floats, error: Floats, degrees: int) -> Floats:
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.asarray(2 * stdtr(degrees, -np.abs(estimate / error)))


def interval(estimate: Floats, error: Floats, degrees: float) -> tuple[Floats, Floats]:
    reach = stdtrit(degrees, 0.975) * error
    return estimate - reach, estimate + reach
