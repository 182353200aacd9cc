"""The stage that fits the user's own model."""

import math
import re
from functools import partial

import numpy as np
import pandas as pd
from patsy import PatsyError
from statsmodels.regression.linear_model import OLS

from pdevdb.analysis.regression.design import Design, Floats
from pdevdb.analysis.regression.levels import check_level_count
from pdevdb.analysis.regression.linear import Fit, fit_model
from pdevdb.analysis.regression.mixed import fit_mixed
from pdevdb.analysis.regression.syntax import FUNCTIONS, Formula, parse_formula
from pdevdb.analysis.regression.tables import store_model
from pdevdb.analysis.regression.variables import Folded, Variables
from pdevdb.common.errors import PdevdbError
from pdevdb.store import Database

MAX_COLUMNS = 200
_NO_ROWS = "The formula has no rows to fit"


def compute(db: Database, *, formula: str, methods: list[str]) -> str | None:
    parsed = parse_formula(formula)
    variables = Variables(db, parsed)
    of_methods: list[str | None] = [*methods] if methods and parsed.measure == "rivalry" else [None]
    for place, method in enumerate(of_methods):
        if place == 0 or variables.depend_on_method:
            check_level_count(sum(variables.count_levels(names, method) for names in parsed.factors))
            folded = variables.folded(method)
            design, fit = _fit(parsed, variables, folded)
        store_model(db, "formula", method, formula, design, fit, n_rows=round(folded.sums.n.sum()))
    return " ".join(variables.notes()) or None


def _fit(formula: Formula, variables: Variables, folded: Folded) -> tuple[Design, Fit]:
    design, rows = _design(formula, _complete(formula, folded.variables), folded.sums)
    if formula.factors:
        levels = [rows.groupby(list(names)).ngroup().to_numpy().astype(np.intp) for names in formula.factors]
        fit = fit_mixed(design, dict(zip(map(":".join, formula.factors), levels, strict=True)))
    else:
        cost = variables.lemma_cost if formula.with_lemmas else 1
        fit = fit_model(design, with_lemmas=formula.with_lemmas, lemma_cost=cost)
    if formula.measure == "score" and ("annotator",) not in formula.factors:
        for name in variables.of_annotators():
            _withhold_tests(fit, name)
    return design, fit


def _withhold_tests(fit: Fit, variable: str) -> None:
    """Remove the tests of a trait of annotators, since a jackknife over lemmas never leaves an annotator out."""
    has_variable = [bool(re.search(rf"(?<![\w\[]){re.escape(variable)}(?!\w)", term)) for term in fit.terms]
    for column in ("std_error", "low", "high", "p_value"):
        fit.coefficients[column][has_variable] = np.nan
    if any(has_variable):
        fit.notes.append(f"{variable} has no p-value: it varies only between annotators. Add + (1|annotator).")


def _complete(formula: Formula, rows: pd.DataFrame) -> pd.DataFrame:
    if rows.empty:
        cause = "the study has no ratings" if formula.measure == "score" else "no KWIC has ratings for two patterns"
        raise PdevdbError(f"{_NO_ROWS}: {cause}", "Load ratings.")
    complete = rows.dropna()
    if complete.empty:
        lacking = ", ".join(rows.columns[rows.isna().all()]) or "all of its variables"
        raise PdevdbError(f"{_NO_ROWS}: none has {lacking}", "Load those values, or leave them out.")
    levels = complete.select_dtypes("category")
    return complete.assign(**{name: levels[name].cat.remove_unused_categories() for name in levels.columns})


def _design(formula: Formula, rows: pd.DataFrame, sums: pd.DataFrame) -> tuple[Design, pd.DataFrame]:
    """Return the design, and the rows that it holds."""
    _check_size(formula, rows)
    if formula.measure not in rows:
        rows = rows.assign(**{formula.measure: sums["mean"]})
    columns, response = _evaluate(formula, rows, sums.n.loc[rows.index].to_numpy())
    is_finite = np.isfinite(np.c_[columns, response]).all(axis=1)
    if not is_finite.any():
        raise PdevdbError(f"{_NO_ROWS}: it is infinite on every row", "Check its logs and divisions.")
    columns = columns[is_finite]
    rows = rows.loc[columns.index]
    sums = sums.loc[columns.index]
    design = Design.from_rows(
        lemmas=rows["lemma"].cat.categories.to_numpy(object),
        lemma_index=rows["lemma"].cat.codes.to_numpy(),
        predictors={name.replace("[T.", "["): columns[name].to_numpy() for name in columns.columns[1:]},
        response=response.to_numpy().ravel()[is_finite],
        weight=sums.n.to_numpy(),
        scatter=sums.scatter.to_numpy() if formula.has_plain_response else np.zeros(len(rows)),
    )
    return design, rows


def _check_size(formula: Formula, rows: pd.DataFrame) -> None:
    def n_levels(name: str, is_factor: bool) -> int:
        has_levels = name in rows and (is_factor or rows[name].dtype == "category")
        return rows[name].nunique() if has_levels else 1

    n_columns = sum(math.prod(n_levels(*variable) for variable in term) for term in formula.terms)
    if n_columns > MAX_COLUMNS:
        raise PdevdbError(
            f"The formula would have over {MAX_COLUMNS} coefficients", "Leave out variables with many different values."
        )


def _evaluate(formula: Formula, rows: pd.DataFrame, weight: Floats) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return the terms' columns and the response. A row on which a function such as log() fails is left out."""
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
    """Centre and rescale like patsy, but count a folded row by its weight."""
    values = np.asarray(column + 0.0, float)  # the sum refuses categories that look like numbers
    known = np.isfinite(values)
    mean = np.average(values[known], weights=weight[known])
    deviation = np.sqrt(weight[known] @ (values[known] - mean) ** 2 / (weight[known].sum() - ddof))
    return np.asarray((values - mean * center) / (deviation if rescale else 1))
