"""The stage that runs the paper's Pearson tests and its two linear models, for every method of distance."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

from pdevdb.analysis.regression.cells import OPACITY, Cells, FoldedRivalry
from pdevdb.analysis.regression.moments import Floats, Moments
from pdevdb.analysis.regression.pearson import pearson_test
from pdevdb.analysis.regression.tables import store_model
from pdevdb.store import Database


def compute(db: Database) -> str | None:
    rivalry = FoldedRivalry(db)
    if not len(rivalry.pair):
        return "There are no regressions, because no KWIC has ratings for two patterns."
    predictors = {"finite": rivalry.finite, "opacity": rivalry.opacity}
    entailment = rivalry.per_pair("SELECT *, 'entailment' AS name, entailment AS value FROM detail.pair_entailment")
    predictors |= {name: values[rivalry.pair] for name, values in entailment.items()}
    distances = rivalry.per_pair("SELECT *, method AS name, distance AS value FROM pattern_distance")
    designs = [{"distance": distance[rivalry.pair], **predictors} for distance in distances.values()] or [predictors]
    with ThreadPoolExecutor(1) as pool:
        summed = pool.map(partial(_moments, rivalry.cells), designs)
        for method, distance in distances.items():
            _store_correlations(db, rivalry, method, distance)
    for (used, moments), of_method in zip(summed, distances or [None], strict=True):
        for model, terms in (("base", used), ("lemma", [*used, "lemma"])):
            formula, n_rows = f"rivalry ~ {' + '.join(terms) or 1}", round(rivalry.pairs.n.sum())
            store_model(db, model, of_method, formula, moments, with_lemmas=model == "lemma", n_rows=n_rows)
    automatic = "SELECT count(*) FROM detail.kwic_predictor WHERE finite_is_automatic OR opacity_is_automatic"
    n_automatic = db.value(automatic)
    return f"Finiteness or opacity comes from an automatic parse for {n_automatic:,} KWICs." if n_automatic else None


def _store_correlations(db: Database, rivalry: FoldedRivalry, method: str, distance: Floats) -> None:
    by_slot = rivalry.per_pair("SELECT *, slot AS name, distance AS value FROM slot_distance WHERE method = ?", method)
    slots = [None, *by_slot]
    tests = [pearson_test(rivalry.pairs.moments({"distance": values})) for values in (distance, *by_slot.values())]
    columns = {name: np.array([test[name] for test in tests]) for name in tests[0]}
    db.insert("correlation", {"method": [method] * len(tests), "slot": slots, **columns})


def _moments(cells: Cells, predictors: dict[str, Floats]) -> tuple[list[str], Moments]:
    """The predictors that the study has, and their moments."""
    columns: dict[str, Floats] = {}
    used, complete = [], np.ones(len(cells.n), dtype=bool)
    for name, values in predictors.items():
        known = complete & ~np.isnan(values)
        if known.any():  # otherwise the study lacks the predictor, at least where it has the earlier ones
            used.append(name)
            complete = known
    for name in used:
        columns |= _opacity_levels(predictors[name], complete) if name == "opacity" else {name: predictors[name]}
    return used, cells.moments(columns)


def _opacity_levels(opacity: Floats, complete: np.ndarray) -> dict[str, Floats]:
    """A dummy for each level but the first that occurs. A lone level gets one, so that it is reported as constant."""
    levels = np.flatnonzero(np.bincount(opacity[complete].astype(int)))
    return {f"opacity[{OPACITY[i]}]": np.where(complete, opacity == i, np.nan) for i in levels[len(levels) > 1 :]}
