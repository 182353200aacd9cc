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
    predictors = {"finite": rivalry.finite, "opacity": rivalry.opacity}
    entailment = rivalry.per_pair("SELECT *, 'entailment' AS name, entailment AS value FROM pair_entailment")
    predictors |= {name: values[rivalry.pair] for name, values in entailment.items()}
    distances = rivalry.per_pair("SELECT *, method AS name, distance AS value FROM pattern_distance")
    for method, distance in distances.items():
        _store_correlations(db, rivalry, method, distance)
        _store_models(db, rivalry.cells, method, {"distance": distance[rivalry.pair], **predictors})
    if not distances:
        _store_models(db, rivalry.cells, None, predictors)
    automatic = "SELECT count(*) FROM kwic_predictor WHERE finite_is_automatic OR opacity_is_automatic"
    n_automatic = db.value(automatic)
    return f"Finiteness or opacity comes from an automatic parse for {n_automatic:,} KWICs." if n_automatic else None


def _store_correlations(db: Database, rivalry: FoldedRivalry, method: str, distance: Floats) -> None:
    by_slot = rivalry.per_pair("SELECT *, slot AS name, distance AS value FROM slot_distance WHERE method = ?", method)
    slots = [None, *by_slot]
    tests = [pearson_test(rivalry.pairs.moments({"distance": values})) for values in (distance, *by_slot.values())]
    columns = {name: np.array([test[name] for test in tests]) for name in tests[0]}
    db.insert("correlation", {"method": [method] * len(tests), "slot": slots, **columns})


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
