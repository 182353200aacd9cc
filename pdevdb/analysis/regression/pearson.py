"""The Pearson test of rivalry against one distance."""

import numpy as np

from pdevdb.analysis.regression.inference import interval
from pdevdb.analysis.regression.linear import fit_model
from pdevdb.analysis.regression.moments import Moments, centred


def pearson_test(moments: Moments) -> dict[str, float]:
    """The columns of a row of `correlation`, for moments with one term.

    r is the slope of a line, in standard deviations. So it takes that slope's tests, and the two never disagree.
    """
    fit = fit_model(moments, with_lemmas=False)
    varies = len(fit.terms) > 1 and not np.isnan(fit.r_squared)
    slope = {name: values[1] if varies else np.nan for name, values in fit.coefficients.items()}
    spread = centred(moments.products.sum(axis=0))
    with np.errstate(divide="ignore", invalid="ignore"):
        in_deviations = np.sqrt(spread[1, 1] / spread[2, 2])
        r, low, high = np.clip(in_deviations * np.array([slope["estimate"], slope["low"], slope["high"]]), -1, 1)
        naive_low, naive_high = np.tanh(interval(np.arctanh(r), 1 / np.sqrt(moments.n_rows - 3.0), np.inf))
    return {
        "n_rows": moments.n_rows,
        "r": r,
        "low": low,
        "high": high,
        "p_value": slope["p_value"],
        "naive_low": naive_low,
        "naive_high": naive_high,
        "naive_p_value": slope["naive_p_value"],
    }
