"""The stage that runs the paper's Pearson tests and its two linear models, for every method of distance."""

import numpy as np

from pdevdb.regression.cells import OPACITY, Cells, FoldedRivalry
from pdevdb.regression.moments import Floats
from pdevdb.regression.pearson import pearson_test
from pdevdb.regression.tables import store_model
from pdevdb.store import Database


def compute(db: Database) -> str | None:
    rivalry = FoldedRivalry(db)
    if not len(rivalry.pair):
        return "There are no regressions, because no KWIC has ratings for two patterns."
    predictors = {
        "finite": rivalry.finite,
        "opacity": rivalry.opacity,
        "entailment": rivalry.per_pair("entailment", "pair_entailment")[rivalry.pair],
    }
    fitted = False
    for (method,) in db.execute("SELECT DISTINCT method FROM pattern_distance ORDER BY method").fetchall():
        distance = rivalry.per_pair("distance", "(FROM pattern_distance WHERE method = ?)", method)
        if not np.isnan(distance).all():
            _store_correlations(db, rivalry, method, distance)
            _store_models(db, rivalry.cells, method, {"distance": distance[rivalry.pair], **predictors})
            fitted = True
    if not fitted:
        _store_models(db, rivalry.cells, None, predictors)
    automatic = "SELECT count(*) FROM kwic_predictor WHERE finite_is_automatic OR opacity_is_automatic"
    n_automatic = db.value(automatic)
    return f"Finiteness or opacity comes from an automatic parse for {n_automatic:,} KWICs." if n_automatic else None


def _store_correlations(db: Database, rivalry: FoldedRivalry, method: str, distance: Floats) -> None:
    distances = {None: distance}
    for (slot,) in db.execute("SELECT DISTINCT slot FROM slot_distance WHERE method = ? ORDER BY 1", method).fetchall():
        distances[slot] = rivalry.per_pair(
            "distance", "(FROM slot_distance WHERE method = ? AND slot = ?)", method, slot
        )
    tests = [pearson_test(rivalry.pairs.moments({"distance": values})) for values in distances.values()]
    columns = {name: np.array([test[name] for test in tests]) for name in tests[0]}
    db.insert("correlation", {"method": [method] * len(tests), "slot": distances.keys(), **columns})


def _store_models(db: Database, cells: Cells, method: str | None, predictors: dict[str, Floats]) -> None:
    columns: dict[str, Floats] = {}
    used, complete = [], np.ones(len(cells.n), dtype=bool)
    for name, values in predictors.items():
        known = complete & ~np.isnan(values)
        if known.any():  # otherwise the study lacks the predictor, at least where it has the earlier ones
            used.append(name)
            complete = known
    for name in used:
        columns |= _opacity_levels(predictors[name], complete) if name == "opacity" else {name: predictors[name]}
    moments = cells.moments(columns)
    for model, terms in (("base", used), ("lemma", [*used, "lemma"])):
        formula = f"rivalry ~ {' + '.join(terms) or 1}"
        store_model(db, model, method, formula, moments, with_lemmas=model == "lemma", n_rows=round(cells.n.sum()))


def _opacity_levels(opacity: Floats, complete: np.ndarray) -> dict[str, Floats]:
    """A dummy for each level but the first that occurs. A lone level gets one, so that it is reported as constant."""
    levels = np.flatnonzero(np.bincount(opacity[complete].astype(int)))
    return {f"opacity[{OPACITY[i]}]": np.where(complete, opacity == i, np.nan) for i in levels[len(levels) > 1 :]}
