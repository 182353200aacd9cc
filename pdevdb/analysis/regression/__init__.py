"""Pearson tests and linear models of rivalry."""

from dataclasses import replace
from typing import Any

from pdevdb.analysis.distances import ALWAYS_STORED, refresh_distances
from pdevdb.analysis.lines.stages import FEATURES
from pdevdb.common.choices import RegressionRows, check_choice
from pdevdb.facts.integrity import JUDGMENT_CHECK
from pdevdb.store import Database, Rows, Stage, refresh

_RATINGS = ("rating", "annotator", "pattern(pattern_id)", "study(scale_min, scale_max)")  # behind the view rivalry
_JUDGMENTS = (*_RATINGS, "kwic_feature", "detail.automatic_feature", "entailment")
_DISTANCES = "pattern_distance"  # it changes whenever slot_distance does, and is far quicker to fingerprint


def _compute_regressions(db: Database, **settings: Any) -> str | None:
    from pdevdb.analysis.regression.paper_models import compute

    return compute(db, **settings)


def _compute_formula(db: Database, **settings: Any) -> str | None:
    from pdevdb.analysis.regression.formula import compute

    return compute(db, **settings)


REGRESSIONS = Stage(
    "regressions",
    compute=_compute_regressions,
    reads=(*_JUDGMENTS, _DISTANCES),
    writes=(
        "correlation",
        *(f"{table}[model={model}]" for table in ("coefficient", "model_fit") for model in ("base", "lemma")),
    ),
    needs=(JUDGMENT_CHECK,),
)
FORMULA = Stage(
    "formula",
    compute=_compute_formula,
    reads=(*_JUDGMENTS, "extra_value"),
    writes=("coefficient[model=formula]", "model_fit[model=formula]"),
    defaults={"formula": "", "methods": []},
)

_SOURCES = {
    "coefficients": "SELECT * EXCLUDE (position) FROM coefficient WHERE NOT starts_with(term, 'lemma[') AND {models}"
    " AND {methods} ORDER BY method, model, position",
    "fit": "FROM model_fit WHERE {models} AND {methods} ORDER BY method, model",
    "pearson": "FROM correlation WHERE {methods} ORDER BY method, slot NULLS FIRST",
}


def refresh_regressions(db: Database) -> None:
    """Fit the paper's models to the distances that are stored."""
    with db.atomic():
        # A study that used automatic features would otherwise lose them, unnoticed, with its next batch of KWICs.
        if db.value("SELECT stale FROM result WHERE stage = ?", FEATURES.name):
            refresh(db, FEATURES)
        refresh(db, REGRESSIONS)


def regress(
    db: Database, formula: str | None = None, *, method: str | None = None, show: RegressionRows = "coefficients"
) -> Rows:
    """The paper's two models, or the formula's, for one method of distance or for every stored one."""
    check_choice("listing", show, _SOURCES)
    with db.atomic():
        refresh_distances(db, [method] if method else [])
        refresh_regressions(db)
        if formula is not None:
            _refresh_formula(db, formula, method)
    models = "model <> 'formula'" if formula is None else "model = 'formula'"
    return db.sql(_SOURCES[show].format(models=models, methods="coalesce(method = ?, true)"), method)


def _refresh_formula(db: Database, formula: str, method: str | None) -> None:
    """The fit rests only on the methods that it was made for, so it outlives the addition of another."""
    methods = [method] if method else db.value("SELECT list(DISTINCT method ORDER BY method) FROM correlation") or []
    distances = (f"{_DISTANCES}[method={each}]" for each in methods or ALWAYS_STORED)
    refresh(db, replace(FORMULA, reads=(*FORMULA.reads, *distances)), formula=formula, methods=methods)
