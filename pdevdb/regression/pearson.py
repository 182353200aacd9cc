"""The Pearson test of rivalry against one distance."""

import numpy as np

from pdevdb.regression.inference import FEWEST_LEMMAS, TOLERANCE, interval, jackknife_error, p_value
from pdevdb.regression.moments import Floats, Moments, centred


def pearson_test(moments: Moments) -> dict[str, float]:
    """The columns of a row of `correlation`, for moments with one term."""
    total, n, n_lemmas = moments.products.sum(axis=0), moments.n_rows, len(moments.lemmas)
    with np.errstate(divide="ignore", invalid="ignore"):
        r = _correlation(total)
        z = np.arctanh(r)
        error = np.array(np.nan)
        if n_lemmas >= FEWEST_LEMMAS:
            error = jackknife_error(z, np.arctanh(_correlation(total - moments.products)))
        low, high = np.tanh(interval(z, error, n_lemmas - 1))
        naive_low, naive_high = np.tanh(interval(z, 1 / np.sqrt(n - 3.0), np.inf))
        return {
            "n_rows": n,
            "r": float(r),
            "low": low,
            "high": high,
            "p_value": float(p_value(z, error, n_lemmas - 1)),
            "naive_low": naive_low,
            "naive_high": naive_high,
            "naive_p_value": float(p_value(r, np.sqrt((1 - r**2) / (n - 2)), n - 2)),
        }


def _correlation(products: Floats) -> Floats:
    spread = centred(products)
    x, y = (np.where(spread[..., i, i] > TOLERANCE * products[..., i, i], spread[..., i, i], np.nan) for i in (1, 2))
    return np.asarray(np.clip(spread[..., 1, 2] / np.sqrt(x * y), -1, 1))
