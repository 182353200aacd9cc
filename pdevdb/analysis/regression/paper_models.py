"""The stage that runs the paper's Pearson tests and its two linear models, for every method of distance."""

import numpy as np
from numpy.typing import NDArray

from pdevdb.analysis.regression.cells import OPACITY, FoldedRivalry, fold_rivalry
from pdevdb.analysis.regression.design import Floats
from pdevdb.analysis.regression.linear import fit_model
from pdevdb.analysis.regression.pearson import pearson_test
from pdevdb.analysis.regression.tables import store_model
from pdevdb.store import Database

_ENTAILMENT = "SELECT *, 'entailment' AS name, entailment AS value FROM detail.pair_entailment"
_DISTANCES = "SELECT *, method AS name, distance AS value FROM pattern_distance"
_SLOT_DISTANCES = "SELECT *, slot AS name, distance AS value FROM slot_distance WHERE method = ?"
_N_AUTOMATIC = "SELECT count(*) FROM detail.kwic_predictor WHERE finite_is_automatic OR opacity_is_automatic"


def compute(db: Database) -> str | None:
    rivalry = fold_rivalry(db)
    if not rivalry:
        return "There are no regressions, because no KWIC has ratings for two patterns."
    predictors = {"finite": rivalry.finite, "opacity": rivalry.opacity}
    for name, values in rivalry.per_pair(_ENTAILMENT).items():
        predictors[name] = values[rivalry.pair]

    distances = rivalry.per_pair(_DISTANCES)
    for method, distance in distances.items():
        _store_correlations(db, rivalry, method, distance)
        _store_models(db, rivalry, method, {"distance": distance[rivalry.pair], **predictors})
    if not distances:
        _store_models(db, rivalry, None, predictors)
    db.execute("UPDATE model_fit SET lemma_p_value = ? WHERE model = 'lemma'", rivalry.kwics.lemma_p_value())

    n_automatic = db.value(_N_AUTOMATIC)
    return f"Finiteness or opacity comes from an automatic parse for {n_automatic:,} KWICs." if n_automatic else None


def _store_correlations(db: Database, rivalry: FoldedRivalry, method: str, distance: Floats) -> None:
    by_slot = rivalry.per_pair(_SLOT_DISTANCES, method)
    designs = (rivalry.pairs.design({"distance": values}) for values in (distance, *by_slot.values()))
    tests = [pearson_test(design) for design in designs]
    columns = {name: np.array([test[name] for test in tests]) for name in tests[0]}
    db.insert("correlation", {"method": [method] * len(tests), "slot": [None, *by_slot], **columns})


def _store_models(db: Database, rivalry: FoldedRivalry, method: str | None, predictors: dict[str, Floats]) -> None:
    used, complete = _available(predictors)
    columns: dict[str, Floats] = {}
    for name in used:
        columns |= _opacity_levels(predictors[name], complete) if name == "opacity" else {name: predictors[name]}
    design = rivalry.cells.design(columns)
    lemma_cost = rivalry.kwics.lemma_cost()
    for model, terms in (("base", used), ("lemma", [*used, "lemma"])):
        formula = f"rivalry ~ {' + '.join(terms) or 1}"
        fit = fit_model(design, with_lemmas=model == "lemma", lemma_cost=lemma_cost)
        store_model(db, model, method, formula, design, fit, n_rows=round(rivalry.pairs.n.sum()))


def _available(predictors: dict[str, Floats]) -> tuple[list[str], NDArray[np.bool_]]:
    """Return the predictors that the study has, and which cells have them all."""
    used = []
    complete = np.ones(len(predictors["finite"]), dtype=bool)
    for name, values in predictors.items():
        known = complete & ~np.isnan(values)
        if known.any():  # otherwise the study lacks the predictor, at least where it has the earlier ones
            used.append(name)
            complete = known
    return used, complete


def _opacity_levels(opacity: Floats, complete: NDArray[np.bool_]) -> dict[str, Floats]:
    """Return a dummy for each level that occurs, but the first."""
    levels = np.flatnonzero(np.bincount(opacity[complete].astype(int)))
    if len(levels) > 1:  # A lone level keeps its dummy, so that it is reported as constant.
        levels = levels[1:]
    return {f"opacity[{OPACITY[level]}]": np.where(complete, opacity == level, np.nan) for level in levels}
