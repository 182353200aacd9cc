"""What the regressions found, in plain words."""

from typing import Any

from pdevdb.analysis import distances
from pdevdb.analysis.distances import DEFAULT_METHOD
from pdevdb.analysis.regression import FORMULA, REGRESSIONS
from pdevdb.common.wording import listed
from pdevdb.store import Database
from pdevdb.store.results import note_of

_CONDITIONS = {
    "finite": "the verb is finite",
    "opacity[subject]": "the subject is opaque",
    "opacity[object]": "the object is opaque",
    "opacity[arguments]": "several arguments are opaque",
    "entailment": "the two implicatures entail each other",
}


def findings(db: Database, method: str = DEFAULT_METHOD) -> list[str]:
    """Return sentences on the Pearson test and the two models, for one method of distance."""
    tests = db.records("FROM correlation WHERE slot IS NULL AND method = ?", method)
    fits = {fit["model"]: fit for fit in db.records("FROM model_fit WHERE coalesce(method = ?, true)", method)}
    effects = db.records(
        "FROM coefficient WHERE model = 'lemma' AND coalesce(method = ?, true) AND p_value < 0.05 ORDER BY position",
        method,
    )
    sentences = [_pearson(test) for test in tests]
    sentences += [
        f"Within a lemma, rivalry is {abs(effect['estimate']):.2f} {'higher' if effect['estimate'] > 0 else 'lower'} "
        f"where {_CONDITIONS[effect['term']]} ({_p(effect['p_value'])})."
        for effect in effects
        if effect["term"] in _CONDITIONS
    ]
    if "base" in fits and fits["base"]["r_squared"] is not None:
        fitted = "SELECT term FROM coefficient WHERE model = 'base' AND coalesce(method = ?, true) ORDER BY position"
        variables = [term.partition("[")[0] for (term,) in db.execute(fitted, method).fetchall()]
        _intercept, *predictors = dict.fromkeys(variables)
        sentences += _explained(fits["base"], fits["lemma"], predictors)
    return sentences


def remarks(db: Database, method: str | None, *, of_formula: bool) -> list[str]:
    """Return what to say beside the coefficients: the findings or the formula's fit, and what any model left out."""
    fits = db.records(
        "FROM model_fit WHERE (model = 'formula') = ? AND coalesce(method = ?, true) ORDER BY method, model",
        of_formula,
        method,
    )
    sentences = [] if of_formula else findings(db, method or DEFAULT_METHOD)
    models_of: dict[str, list[str]] = {}  # by note, since most notes hold for every model
    for fit in fits:
        name = f"Model {fit['model']}" + (f", {fit['method']} distance" if fit["method"] else "")
        if of_formula:
            sentences.append(f"{name}: {_formula_fit(db, fit)}")
        if fit["note"]:
            models_of.setdefault(fit["note"], []).append(name)
    for note, models in models_of.items():
        sentences += [note] if len(models) == len(fits) else [f"{name}: {note}" for name in models]
    if of_formula and note_of(db, FORMULA):
        sentences.append(note_of(db, FORMULA))
    return sentences + notes(db, method)


def notes(db: Database, method: str | None = None) -> list[str]:
    """Return why distances or regressions are missing or qualified, where they are."""
    note = note_of(db, REGRESSIONS)
    return distances.notes(db, [method] if method else []) + ([note] if note else [])


def _pearson(test: dict[str, Any]) -> str:
    subject = f"The {test['method']} distance between patterns"
    if test["r"] is None:
        return f"{subject} cannot be tested against rivalry, because one of the two never varies."
    r = f"r = {test['r']:.3f}"
    if test["p_value"] is None:
        return f"{subject} correlates with rivalry at {r}; too few lemmas differ from each other for a sound p-value."
    if test["p_value"] < 0.05:
        trend = "less" if test["r"] < 0 else "more"
        return f"{subject} predicts rivalry: the larger it is, the {trend} they compete ({r}, {_p(test['p_value'])})."
    misleading = "; the paper's test would call it significant" if test["naive_p_value"] < 0.05 else ""
    return f"{subject} shows no reliable link with rivalry ({r}, {_p(test['p_value'])}{misleading})."


def _formula_fit(db: Database, fit: dict[str, Any]) -> str:
    rows = f"{fit['n_rows']:,} rows, {fit['n_dropped']:,} dropped"
    components = db.records(
        "FROM detail.variance_component WHERE model = 'formula' AND method IS NOT DISTINCT FROM ? ORDER BY position",
        fit["method"],
    )
    if components:
        variances = [f"{row['component']} {row['variance']:.4f} ({row['share']:.0%})" for row in components]
        return f"REML on {rows}. Variances: {listed(variances)}."
    if fit["adjusted_r_squared"] is None:
        return f"{rows}."
    return f"adjusted R² {fit['adjusted_r_squared']:.3f} on {rows}."


def _explained(base: dict[str, Any], lemma: dict[str, Any], predictors: list[str]) -> list[str]:
    sentences = []
    of_base = base["adjusted_r_squared"]
    of_lemmas = lemma["adjusted_r_squared"] if base["n_lemmas"] > 1 else None
    if predictors and of_base is not None:
        share = f"{of_base:.1%} of the variance in rivalry"
        with_lemmas = "" if of_lemmas is None else f", and {of_lemmas:.1%} with the lemmas added"
        sentences.append(f"A model with {listed(predictors)} explains {share}{with_lemmas} (adjusted R²).")
    elif of_lemmas is not None:
        sentences.append(f"The lemmas alone explain {of_lemmas:.1%} of the variance in rivalry (adjusted R²).")
    p_value = lemma["lemma_p_value"]
    if sentences and of_lemmas and p_value is not None and p_value >= 0.01:
        degree = "no more" if p_value >= 0.05 else "hardly more"
        sentences[-1] += f" The lemmas differ {degree} than they would by chance ({_p(p_value)})."
    if of_lemmas is None and base["n_lemmas"] > 1:
        sentences.append("What the lemmas explain is not measured: they have too few KWICs to tell it from chance.")
    if base["n_dropped"]:
        total = base["n_rows"] + base["n_dropped"]
        sentences.append(f"The models leave out {base['n_dropped']:,} of {total:,} rows, which lack a predictor.")
    return sentences


def _p(value: float) -> str:
    return "p < 0.001" if value < 0.001 else f"p = {value:.3f}"
