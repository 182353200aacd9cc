"""Store a fitted model."""

import numpy as np

from pdevdb.analysis.regression.design import Design
from pdevdb.analysis.regression.linear import Component, Fit
from pdevdb.store import Database


def store_model(
    db: Database, model: str, method: str | None, formula: str, design: Design, fit: Fit, *, n_rows: int
) -> None:
    """Fill `coefficient` and `model_fit`. `n_rows` is how many rows there were before any was dropped."""
    positions = np.arange(1, len(fit.terms) + 1)
    with db.registered("fitted", {"term": fit.terms, "position": positions, **fit.coefficients}):
        db.execute("INSERT INTO coefficient BY NAME SELECT ? AS model, ? AS method, * FROM fitted", model, method)
    shares = {
        "r_squared": fit.r_squared,
        "adjusted_r_squared": fit.adjusted_r_squared,
        "between_lemmas": fit.between_lemmas,
    }
    row = {
        "model": model,
        "method": method,
        "formula": formula,
        "n_rows": design.n_rows,
        "n_dropped": n_rows - design.n_rows,
        "n_lemmas": len(design.lemmas),
        "note": " ".join(fit.notes) or None,
        **{name: None if np.isnan(share) else share for name, share in shares.items()},
    }
    db.execute(f"INSERT INTO model_fit ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})", *row.values())
    if fit.components:
        store_components(db, model, method, fit.components)


def store_components(db: Database, model: str, method: str | None, components: list[Component]) -> None:
    variances = np.array([component.variance for component in components])
    columns = {
        "component": [component.name for component in components],
        "position": np.arange(1, len(components) + 1),
        "n_levels": np.array([component.n_levels for component in components]),
        "variance": variances,
        "share": variances / np.nansum(variances),
    }
    with db.registered("fitted", columns):
        insert = "INSERT INTO detail.variance_component BY NAME SELECT ? AS model, ? AS method, * FROM fitted"
        db.execute(insert, model, method)
