"""Pearson tests and linear models of rivalry, the user's own models, and the split of the ratings' variance."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from pdevdb.analysis.distances import ALWAYS_STORED, METHODS
from pdevdb.analysis.included import LEFT_OUT, RATINGS
from pdevdb.analysis.lines.stages import FEATURES
from pdevdb.facts.integrity import JUDGMENT_CHECK
from pdevdb.store import Database, Stage, refresh

_JUDGMENTS = (*RATINGS, "kwic_feature", "detail.automatic_feature", "entailment")


def _distances(methods: Iterable[str]) -> list[str]:
    """Name these methods' rows as their own stages do, so that each digest is taken once."""
    return [part for method in methods for part in METHODS[method].writes]


def _compute_regressions(db: Database, **settings: Any) -> str | None:
    from pdevdb.analysis.regression.paper_models import compute

    return compute(db, **settings)


def _compute_formula(db: Database, **settings: Any) -> str | None:
    from pdevdb.analysis.regression.formula import compute

    return compute(db, **settings)


def _compute_variance(db: Database) -> str | None:
    from pdevdb.analysis.regression.variance import compute

    return compute(db)


REGRESSIONS = Stage(
    "regressions",
    compute=_compute_regressions,
    reads=(*_JUDGMENTS, *_distances(METHODS)),
    writes=(
        "correlation",
        *(f"{table}[model={model}]" for table in ("coefficient", "model_fit") for model in ("base", "lemma")),
    ),
    needs=(JUDGMENT_CHECK,),
)
FORMULA = Stage(
    "formula",
    compute=_compute_formula,
    reads=(*_JUDGMENTS, "extra_value", "annotator"),
    writes=("coefficient[model=formula]", "model_fit[model=formula]", "detail.variance_component[model=formula]"),
    defaults={"formula": "", "methods": []},
)
VARIANCE = Stage(
    "variance",
    compute=_compute_variance,
    reads=("rating", *LEFT_OUT, "annotator(annotator)[anonymous=true]"),
    writes=("detail.variance_component[model=ratings]",),
    needs=(JUDGMENT_CHECK,),
)


def refresh_regressions(db: Database) -> None:
    """Fit the paper's models to the distances that are stored."""
    with db.atomic():
        # A study that used automatic features would otherwise lose them, unnoticed, with its next batch of KWICs.
        if db.value("SELECT stale FROM result WHERE stage = ?", FEATURES.name):
            refresh(db, FEATURES)
        refresh(db, REGRESSIONS)


def refresh_formula(db: Database, formula: str, method: str | None) -> None:
    """Fit the user's model. It rests only on its own methods, so it outlives the addition of another."""
    tested = db.value("SELECT list(DISTINCT method ORDER BY method) FROM correlation") or []
    methods = [method] if method else tested
    distances = _distances(methods or ALWAYS_STORED)
    refresh(db, replace(FORMULA, reads=(*FORMULA.reads, *distances)), formula=formula, methods=methods)
