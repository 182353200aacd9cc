"""Least squares from the lemmas' moments, with the paper's errors and a jackknife over lemmas."""

from dataclasses import dataclass

import numpy as np

from pdevdb.analysis.regression.inference import FEWEST_LEMMAS, TOLERANCE, interval, jackknife_error, p_value
from pdevdb.analysis.regression.moments import Floats, Moments, centred


@dataclass(frozen=True)
class Fit:
    terms: list[str]
    coefficients: dict[str, Floats]  # the columns of `coefficient`, one value a term
    r_squared: float
    between_lemmas: float
    notes: list[str]


def fit_model(moments: Moments, *, with_lemmas: bool) -> Fit:
    """Fit an intercept and the terms. `with_lemmas` gives what one dummy per lemma would, without making dummies."""
    products, n_lemmas = moments.products, len(moments.lemmas)
    total, within = products.sum(axis=0), centred(products)
    scale = np.sqrt(np.maximum(total.diagonal(), np.finfo(float).tiny))
    # The constants are swept out: the one intercept, or each lemma's.
    swept = within.sum(axis=0) if with_lemmas else centred(total)
    kept = _independent_columns(swept / np.outer(scale, scale))
    terms = [moments.terms[column - 1] for column in kept]
    notes = [
        f"{term} is left out: it is constant, or follows from other terms."
        for term in moments.terms
        if term not in terms
    ]

    inverse = np.linalg.inv(swept[np.ix_(kept, kept)])
    slopes = inverse @ swept[kept, -1]
    residual = max(swept[-1, -1] - slopes @ swept[kept, -1], 0)
    degrees = moments.n_rows - len(kept) - (n_lemmas if with_lemmas else 1)
    groups = products if with_lemmas else total[None]
    constants, constant_variances = _constants(groups, moments.origin, kept, slopes, inverse)
    estimate = np.r_[constants[0], slopes, constants[1:]]
    variances = np.r_[constant_variances[0], inverse.diagonal(), constant_variances[1:]]
    naive_error = np.sqrt(variances * (residual / degrees if degrees > 0 else np.nan))

    error = np.full(len(estimate), np.nan)
    if n_lemmas < FEWEST_LEMMAS:
        notes.append(
            f"There are no p-values: a sound test takes {FEWEST_LEMMAS} lemmas, and this model has {n_lemmas}."
        )
    else:
        rest = total - products
        left_out, identified = _solve_each(swept - within if with_lemmas else centred(rest), kept, scale)
        error[1 : len(kept) + 1] = np.where(identified, jackknife_error(left_out), np.nan)
        if not with_lemmas and identified.all():
            means = rest[:, 0] / rest[:, 0, :1] + moments.origin
            intercepts = means[:, -1] - (means[:, kept] * left_out).sum(axis=1)
            error[0] = jackknife_error(intercepts)
        notes += [
            f"{t} has no p-value: it rests on one lemma." for t, ok in zip(terms, identified, strict=True) if not ok
        ]

    spread = centred(total)[-1, -1]
    if spread <= TOLERANCE * total[-1, -1]:
        spread = error[:] = naive_error[:] = np.nan
        notes = ["There is nothing to explain: every row has the same value."]
    low, high = interval(estimate, error, n_lemmas - 1)
    return Fit(
        terms=["intercept", *terms, *(f"lemma[{lemma}]" for lemma in moments.lemmas[1:] if with_lemmas)],
        coefficients={
            "estimate": estimate,
            "std_error": error,
            "low": low,
            "high": high,
            "p_value": p_value(estimate, error, n_lemmas - 1),
            "naive_std_error": naive_error,
            "naive_p_value": p_value(estimate, naive_error, degrees),
        },
        r_squared=float(np.maximum(1 - residual / spread, 0)),
        between_lemmas=float(np.maximum(1 - within[:, -1, -1].sum() / spread, 0)),
        notes=notes,
    )


def _independent_columns(products: Floats) -> list[int]:
    """The terms' columns, less each that the ones before it determine."""
    kept = []
    for column in range(1, len(products) - 1):
        if products[column, column] > TOLERANCE:
            kept.append(column)
            products = products - np.outer(products[column], products[column]) / products[column, column]
    return kept


def _constants(
    products: Floats, origin: Floats | float, kept: list[int], slopes: Floats, inverse: Floats
) -> tuple[Floats, Floats]:
    """The first group's intercept and how each other group's differs, with their variances per unit of error."""
    sizes = products[:, 0, 0]
    means = products[:, 0] / sizes[:, None]
    means[1:] -= means[0]
    means[0] += origin
    of_mean = 1 / sizes
    of_mean[1:] += of_mean[0]
    return means[:, -1] - means[:, kept] @ slopes, of_mean + ((means[:, kept] @ inverse) * means[:, kept]).sum(axis=1)


def _solve_each(swept: Floats, kept: list[int], scale: Floats) -> tuple[Floats, Floats]:
    """The slopes from each set of products, and for each term whether every set determines it."""
    scaled = swept / np.outer(scale, scale)
    values, vectors = np.linalg.eigh(scaled[:, kept][:, :, kept])
    empty = values <= TOLERANCE
    along = np.einsum("gij,gi->gj", vectors, scaled[:, kept, -1]) / np.where(empty, np.inf, values)
    slopes = np.einsum("gij,gj->gi", vectors, along) * scale[-1] / scale[kept]
    return slopes, (np.abs(vectors) * empty[:, None, :]).max(axis=(0, 2), initial=0) < 1e-4
