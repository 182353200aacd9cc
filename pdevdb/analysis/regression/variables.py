"""The variables that a formula can name, and their rows: those of the view `analysis`, or single ratings."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import pandas as pd

from pdevdb.analysis.regression.cells import OPACITY
from pdevdb.analysis.regression.chance import KwicSums
from pdevdb.analysis.regression.own_columns import Source, own_columns, score_advice
from pdevdb.analysis.regression.syntax import Formula, spelled
from pdevdb.common.errors import PdevdbError
from pdevdb.store import Database, quote_text

_PAIR = ["lemma", "pattern_a", "pattern_b"]
_OF_METHOD = ("distance", "n_unmatched_slots")
_OF_RIVALRY = (*_PAIR, "kwic_id", "rivalry", *_OF_METHOD, "finite", "opacity", "entailment")
_OF_SCORE = ("lemma", "kwic_id", "pattern_id", "annotator", "score", "finite", "opacity")

_SCORES = "(FROM included_rating LEFT JOIN detail.kwic_predictor USING (lemma, kwic_id))"
# To compare groups is the one reason to count a model's ratings beside the people's.
_SCORES_OF_GROUPS = """(
    SELECT *, annotator_group AS "group"
    FROM rating JOIN annotator USING (annotator) LEFT JOIN detail.kwic_predictor USING (lemma, kwic_id)
    WHERE NOT excluded
)"""


class Folded(NamedTuple):
    """Rows that agree in all the variables make one row here."""

    variables: pd.DataFrame
    sums: pd.DataFrame  # with the same index: their number `n`, their `mean` measure, and its `scatter` about that


class Variables:
    """The variables of one formula. It refuses any that the formula's rows lack."""

    def __init__(self, db: Database, formula: Formula) -> None:
        self._db = db
        self._formula = formula
        slots = db.value("SELECT list(DISTINCT slot ORDER BY slot) FROM slot_distance") or []
        self._slots = {f"{slot}_distance": slot for slot in slots}
        has_groups = bool(db.value("SELECT count(annotator_group) FROM annotator"))
        of_rivalry = [*_OF_RIVALRY, *self._slots]
        of_score = [*_OF_SCORE, "group"] if has_groups else list(_OF_SCORE)
        self._counts_models = has_groups and "group" in formula.names
        self._own = own_columns(db, taken={*of_rivalry, *of_score}, with_models=self._counts_models)
        self._built_in = of_score if formula.measure == "score" else of_rivalry
        for name in formula.names:
            self._check(name, of_other_rows=[*of_rivalry, *of_score])

    @property
    def depend_on_method(self) -> bool:
        return any(name in _OF_METHOD or name in self._slots for name in self._formula.names)

    def of_annotators(self) -> list[str]:
        """Return the predictors that have one value for each annotator."""
        own = [name for name in self._formula.names if name in self._own and self._own[name].is_of_annotators()]
        return [*own, "group"] if self._counts_models else own

    def notes(self) -> list[str]:
        hidden = [name for name in self._formula.names if f"own_{name}" in self._own and name in self._built_in]
        notes = [f"{name} is pdevdb's variable. Your column of that name is own_{name}." for name in hidden]
        if self._counts_models and self._db.value("SELECT bool_or(annotator_group = 'model') FROM annotator"):
            notes.append("Since the formula names group, the ratings of models count too.")
        if "annotator" in self._formula.names and self._db.value("SELECT bool_or(anonymous) FROM annotator"):
            notes.append("Raters without names are only places in a list, so annotator says nothing about people.")
        return notes

    def count_levels(self, names: Sequence[str], method: str | None) -> int:
        """Return how many combinations of values the variables have."""
        columns, rows = self._query(names, method)
        return int(self._db.value(f"SELECT count(*) FROM (SELECT DISTINCT {columns} FROM {rows})"))

    @cached_property
    def lemma_cost(self) -> float:
        measure = self._formula.measure
        rows = "rivalry" if measure == "rivalry" else self._rows(None)
        sums = self._db.arrays(f"""
            SELECT dense_rank() OVER (ORDER BY lemma) AS lemma_number,
                count(*)::DOUBLE AS n, sum({measure}) AS total, sum({measure} * {measure}) AS squares
            FROM {rows} GROUP BY lemma, kwic_id
        """)
        return KwicSums(*sums.values()).lemma_cost()

    def folded(self, method: str | None) -> Folded:
        """Return the rows, sorted, with the lemma and the formula's variables. Text is categorical."""
        names = list(dict.fromkeys(["lemma", *self._formula.variables]))
        columns, rows = self._query(names, method)
        measure = self._formula.measure
        add = "stable_sum" if measure == "rivalry" else "sum"  # Sums of whole scores are exact as they are.
        frame = self._db.execute(f"""
            SELECT {columns}, count(*)::DOUBLE AS n, {add}({measure}) / n AS mean,
                {add}({measure} * {measure}) - n * mean * mean AS scatter
            FROM {rows} GROUP BY {columns} ORDER BY ALL
        """).df()
        variables = frame.iloc[:, : len(names)].set_axis(names, axis=1)
        types = {name: float if pd.api.types.is_numeric_dtype(variables[name]) else "category" for name in names}
        opacity = {"opacity": pd.CategoricalDtype(list(OPACITY))} if "opacity" in names else {}
        return Folded(variables.astype(types | opacity), frame.iloc[:, len(names) :])

    def _check(self, name: str, of_other_rows: list[str]) -> None:
        if name in self._built_in or name in self._own:
            return
        if name not in of_other_rows:
            is_of_pairs = self._formula.measure == "rivalry"
            own = [each for each, column in self._own.items() if is_of_pairs or not column.side]
            known = ", ".join(map(spelled, [*self._built_in, *own]))
            raise PdevdbError(f"The formula names {name!r}, which this study lacks", f"It has: {known}.")
        if self._formula.measure == "score":
            raise PdevdbError(
                f"{name} is of a pair of patterns, and a score of one", "Leave it out of a model of score."
            )
        remedy = "Leave it out." if name == "score" else score_advice(name)
        raise PdevdbError(f"{name} is of single ratings, and rivalry pools them", remedy)

    def _query(self, names: Sequence[str], method: str | None) -> tuple[str, str]:
        """Return the variables' SQL expressions, and the joins that supply them."""
        columns = []
        rows = f"{self._rows(method)} AS base"
        for number, name in enumerate(names):
            if name in self._built_in and name not in self._slots:
                columns.append("base.finite::DOUBLE" if name == "finite" else f'base."{name}"')
                continue
            source = self._source(name, method)
            rows += f" LEFT JOIN ({source.query}) AS v{number} USING ({', '.join(source.keys)})"
            columns.append(f"v{number}.value")
        return ", ".join(columns), rows

    def _rows(self, method: str | None) -> str:
        if self._formula.measure == "score":
            return _SCORES_OF_GROUPS if self._counts_models else _SCORES
        # Each method that has distances repeats the rows, so any serves where the one asked for has none.
        stored = self._db.value("SELECT list(DISTINCT method) FROM pattern_distance WHERE distance IS NOT NULL")
        if not stored:
            return "analysis"
        if method in stored:
            return f"(FROM analysis WHERE method = {quote_text(str(method))})"
        unmeasured = ", ".join(f"NULL::DOUBLE AS {name}" for name in _OF_METHOD)
        return f"(SELECT * REPLACE ({unmeasured}) FROM analysis WHERE method = {quote_text(min(stored))})"

    def _source(self, name: str, method: str | None) -> Source:
        if name in self._slots:
            where = f"method = {quote_text(method or '')} AND slot = {quote_text(self._slots[name])}"
            return Source(f"SELECT {', '.join(_PAIR)}, distance AS value FROM slot_distance WHERE {where}", _PAIR)
        column = self._own[name]
        return column.for_scores() if self._formula.measure == "score" else column.for_rivalry()
