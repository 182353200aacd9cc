"""The stage that fits the user's own model."""

import math
from functools import partial

import numpy as np
import pandas as pd
from patsy import PatsyError
from statsmodels.regression.linear_model import OLS

from pdevdb.analysis.regression.design import Design, Floats
from pdevdb.analysis.regression.linear import fit_model
from pdevdb.analysis.regression.syntax import FUNCTIONS, Formula, parse_formula
from pdevdb.analysis.regression.tables import store_model
from pdevdb.analysis.regression.variables import Variables
from pdevdb.common.errors import PdevdbError
from pdevdb.store import Database

MAX_COLUMNS = 200


def compute(db: Database, *, formula: str, methods: list[str]) -> str | None:
    variables = Variables(db)
    parsed = parse_formula(formula, variables.names)
    for place, each in enumerate(methods or [None]):
        if not place or variables.depend_on_method(parsed.variables):
            rows, sums = variables.folded(parsed.variables, each)
            design = _design(parsed, _complete(rows), sums)
            fit = fit_model(design, with_lemmas=parsed.with_lemmas)
        store_model(db, "formula", each, formula, design, fit, n_rows=round(sums.n.sum()))
    hidden = variables.hidden([name for term in parsed.terms for name, _ in term])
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


def _design(formula: Formula, rows: pd.DataFrame, sums: pd.DataFrame) -> Design:
    _check_size(formula, rows)
    if "rivalry" not in rows:
        rows = rows.assign(rivalry=sums["mean"])
    design, response = _evaluate(formula, rows, sums.n.loc[rows.index].to_numpy())
    values = np.c_[design, response]
    finite = np.isfinite(values).all(axis=1)
    if not finite.any():
        raise PdevdbError(
            "The formula has no rows to fit: it is infinite on every row", "Check its logs and divisions."
        )
    _, *columns, response_column = values.T
    predictors = {name.replace("[T.", "["): column for name, column in zip(design.columns[1:], columns, strict=True)}
    lemma, sums = rows["lemma"].loc[design.index].cat, sums.loc[design.index]
    scatter = sums.scatter.to_numpy() * formula.is_of_rivalry
    lemmas = lemma.categories.to_numpy(object)
    return Design.from_rows(lemmas, lemma.codes.to_numpy(), predictors, response_column, sums.n.to_numpy(), scatter)


def _check_size(formula: Formula, rows: pd.DataFrame) -> None:
    def n_levels(name: str, categorical: bool) -> int:
        return rows[name].nunique() if name in rows and (categorical or rows[name].dtype == "category") else 1

    if sum(math.prod(n_levels(*variable) for variable in term) for term in formula.terms) > MAX_COLUMNS:
        raise PdevdbError(
            f"The formula would have over {MAX_COLUMNS} coefficients", "Leave out variables with many different values."
        )


def _evaluate(formula: Formula, rows: pd.DataFrame, weight: Floats) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The terms' columns and the response. A row on which a function such as log() fails is left out."""
    weighted = {"center": partial(_standardize, weight, rescale=False), "standardize": partial(_standardize, weight)}
    try:
        with np.errstate(all="ignore"):
            model = OLS.from_formula(formula.text, rows, eval_env={"np": np, **FUNCTIONS, **weighted}, hasconst=True)
    except (PatsyError, ValueError) as error:
        if str(error).startswith("endog has evaluated to an array with multiple columns"):
            raise PdevdbError("The response, left of the ~, must be a number", "These are linear models.") from None
        raise PdevdbError(f"Cannot fit the formula: {str(error).splitlines()[0]}") from None
    return model.data.orig_exog, model.data.orig_endog


def _standardize(weight: Floats, column: pd.Series, center: bool = True, rescale: bool = True, ddof: int = 0) -> Floats:
    """As patsy's, which would count a folded row once."""
    values = np.asarray(column + 0.0, float)  # the sum refuses categories that look like numbers
    known = np.isfinite(values)
    mean = np.average(values[known], weights=weight[known])
    deviation = np.sqrt(weight[known] @ (values[known] - mean) ** 2 / (weight[known].sum() - ddof))
    return np.asarray((values - mean * center) / (deviation if rescale else 1))
