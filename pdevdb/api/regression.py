"""What predicts rivalry, and where the variance of the ratings lies."""

from typing import get_args

from pdevdb.analysis import regression
from pdevdb.analysis.distances import refresh_distances
from pdevdb.analysis.regression import summary, variance_summary
from pdevdb.api.answer import Answer
from pdevdb.common.choices import RegressionRows, check_choice
from pdevdb.common.errors import PdevdbError
from pdevdb.store import Database, refresh

_METHOD = "coalesce(method = $1, true)"
_MODELS = f"(model = 'formula') = $2 AND {_METHOD}"
_COEFFICIENTS = f"""
    SELECT * EXCLUDE (position) FROM coefficient
    WHERE {_MODELS} AND NOT starts_with(term, 'lemma[') ORDER BY method, model, position
"""
_COMPONENTS = "component, n_levels, variance, share FROM detail.variance_component"


def regress(
    db: Database, formula: str | None = None, *, method: str | None = None, show: RegressionRows = "coefficients"
) -> Answer:
    """Return the paper's two models, or the formula's, for one method of distance or for every stored one.

    `show="variance"` splits the variance of the ratings, or of the formula's response between its random intercepts.
    `show="reliability"` gives the reliability to expect from each number of raters.
    """
    check_choice("listing", show, get_args(RegressionRows))
    of_formula = formula is not None
    if show == "reliability" and of_formula:
        raise PdevdbError("Reliability comes from all the ratings, and not from a formula", "Leave out --formula.")
    if show in ("variance", "reliability") and not of_formula:
        return _split_of_ratings(db, show)

    with db.atomic():
        refresh_distances(db, [method] if method else [])
        regression.refresh_regressions(db)
        if formula is not None:
            regression.refresh_formula(db, formula, method)
    notes = summary.remarks(db, method, of_formula=of_formula)
    if show == "pearson":
        rows = db.sql(f"FROM correlation WHERE {_METHOD} ORDER BY method, slot NULLS FIRST", method)
    elif show == "fit":
        rows = db.sql(f"FROM model_fit WHERE {_MODELS} ORDER BY method, model", method, of_formula)
    elif show == "variance":
        rows = db.sql(f"SELECT method, {_COMPONENTS} WHERE {_MODELS} ORDER BY method, position", method, of_formula)
        if not len(rows):
            notes.append("This model has no random intercepts. Leave out --formula to split the ratings' variance.")
    else:
        rows = db.sql(_COEFFICIENTS, method, of_formula)
    return Answer(rows, notes)


def _split_of_ratings(db: Database, show: RegressionRows) -> Answer:
    refresh(db, regression.VARIANCE)
    notes = variance_summary.notes(db)
    if show == "reliability":
        return Answer(db.sql("FROM detail.reliability ORDER BY n_raters"), notes)
    return Answer(db.sql(f"SELECT {_COMPONENTS} WHERE model = 'ratings' ORDER BY position"), notes)
