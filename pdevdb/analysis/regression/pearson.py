"""The Pearson test of rivalry against one distance."""

import numpy as np

from pdevdb.analysis.regression.design import Design
from pdevdb.analysis.regression.inference import interval
from pdevdb.analysis.regression.linear import fit_model


def pearson_test(design: Design) -> dict[str, float]:
    """Return the columns of a row of `correlation`, for a design with one term.

    r is the slope of a line, in standard deviations. So it takes that slope's tests, and the two never disagree.
    """
    fit = fit_model(design, with_lemmas=False)
    varies = len(fit.terms) > 1 and not np.isnan(fit.r_squared)
    slope = {name: values[1] if varies else np.nan for name, values in fit.coefficients.items()}
    _, of_distance, of_means = design.products.sum(axis=0).diagonal()
    with np.errstate(divide="ignore", invalid="ignore"):
        in_deviations = np.sqrt(of_distance / (of_means + design.scatter))
        standardised = in_deviations * np.array([slope["estimate"], slope["low"], slope["high"]])
        r, low, high = np.clip(standardised, -1, 1)
        fisher_error = 1 / np.sqrt(design.n_rows - 3.0)
        naive_low, naive_high = np.tanh(interval(np.arctanh(r), fisher_error, np.inf))
    return {
        "n_rows": design.n_rows,
        "r": r,
        "low": low,
        "high": high,
        "p_value": slope["p_value"],
        "naive_low": naive_low,
        "naive_high": naive_high,
        "naive_p_value": slope["naive_p_value"],
    }
