"""The stage that fits the user's own model."""

import math
from dataclasses import replace

import numpy as np
import pandas as pd
from patsy import PatsyError
from statsmodels.regression.linear_model import OLS

from pdevdb.errors import PdevdbError
from pdevdb.regression.inference import TOLERANCE
from pdevdb.regression.moments import Moments
from pdevdb.regression.syntax import FUNCTIONS, Formula, parse_formula
from pdevdb.regression.tables import store_model
from pdevdb.regression.variables import Variables
from pdevdb.store import Database

MAX_COLUMNS = 200


def compute(db: Database, *, formula: str, method: str) -> str | None:
    variables = Variables(db)
    parsed = parse_formula(formula, variables.names)
    methods = [method] if method else db.value("SELECT list(DISTINCT method ORDER BY method) FROM correlation")
    for each in methods or [None]:
        rows = variables.frame(parsed.variables, each)
        moments = _moments(parsed, _complete(rows))
        store_model(db, "formula", each, formula, moments, with_lemmas=parsed.with_lemmas, n_rows=len(rows))
    hidden = variables.hidden(parsed.variables)
    return " ".join(f"{name} is pdevdb's variable. Your column of that name is own_{name}." for name in hidden) or None


def _complete(rows: pd.DataFrame) -> pd.DataFrame:
    if rows.empty:
        raise PdevdbError("The formula has no rows to fit: no KWIC has ratings for two patterns", "Load ratings.")
    complete = rows.dropna()
    if complete.empty:
        lacking = ", ".join(rows.columns[rows.isna().all()].drop("lemma", errors="ignore")) or "all of its variables"
        raise PdevdbError(
            f"The formula has no rows to fit: none has {lacking}", "Load those values, or leave them out."
        )
    levels = complete.select_dtypes("category")
    return complete.assign(**{name: levels[name].cat.remove_unused_categories() for name in levels.columns})


def _moments(formula: Formula, rows: pd.DataFrame) -> Moments:
    def n_levels(name: str, categorical: bool) -> int:
        return rows[name].nunique() if categorical or rows[name].dtype == "category" else 1

    if sum(math.prod(n_levels(*variable) for variable in term) for term in formula.terms) > MAX_COLUMNS:
        raise PdevdbError(
            f"The formula would have over {MAX_COLUMNS} coefficients", "Leave out variables with many different values."
        )
    try:
        with np.errstate(all="ignore"):  # a row where log() fails is dropped, and counted
            model = OLS.from_formula(formula.text, rows, eval_env={"np": np, **FUNCTIONS}, hasconst=True)
    except (PatsyError, ValueError) as error:
        if str(error).startswith("endog has evaluated to an array with multiple columns"):
            raise PdevdbError("The response, left of the ~, must be a number", "These are linear models.") from None
        raise PdevdbError(f"Cannot fit the formula: {str(error).splitlines()[0]}") from None
    lemma = rows["lemma"].loc[model.data.row_labels].cat
    terms = [name.replace("[T.", "[") for name in model.exog_names]
    values = np.c_[model.exog, model.endog]
    finite = np.isfinite(values).all(axis=1)
    if not finite.any():
        raise PdevdbError(
            "The formula has no rows to fit: it is infinite on every row", "Check its logs and divisions."
        )
    # The squares of a year or a timestamp would swamp its spread. A spread that is only rounding stays swamped.
    lowest, highest = values[finite].min(axis=0), values[finite].max(axis=0)
    origin = np.where(np.isclose(lowest, highest, rtol=TOLERANCE, atol=0), 0, lowest)
    _, *columns, response = (values - origin).T
    predictors = dict(zip(terms[1:], columns, strict=True))
    moments = Moments.from_rows(lemma.categories.to_numpy(object), lemma.codes.to_numpy(), predictors, response)
    return replace(moments, origin=origin)
