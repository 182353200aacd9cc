"""Fit a model and store it."""

from pdevdb.analysis.regression.linear import fit_model
from pdevdb.analysis.regression.moments import Moments
from pdevdb.store import Database


def store_model(
    db: Database, model: str, method: str | None, formula: str, moments: Moments, *, with_lemmas: bool, n_rows: int
) -> None:
    """`n_rows` is how many rows there were before any was dropped."""
    fit = fit_model(moments, with_lemmas=with_lemmas)
    with db.registered("fitted", {"term": fit.terms, "position": range(1, len(fit.terms) + 1), **fit.coefficients}):
        db.execute("INSERT INTO coefficient BY NAME SELECT ? AS model, ? AS method, * FROM fitted", model, method)
    db.execute(
        "INSERT INTO model_fit VALUES (?, ?, ?, ?, ?, ?, nullif(?, 'nan'::DOUBLE), nullif(?, 'nan'::DOUBLE), ?)",
        *(model, method, formula, moments.n_rows, n_rows - moments.n_rows, len(moments.lemmas)),
        *(fit.r_squared, fit.between_lemmas, " ".join(fit.notes) or None),
    )
