"""Turn a feature into a method of Study, which opens the file and returns a DataFrame."""

import inspect
from collections.abc import Callable, Iterable
from functools import wraps
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, Protocol

import pandas as pd

from pdevdb.api.answer import Answer, study_notes
from pdevdb.store import Database, Rows

P = ParamSpec("P")


class HasPath(Protocol):
    path: Path


def as_method(
    feature: Callable[Concatenate[Database, P], Answer],
) -> Callable[Concatenate[HasPath, P], pd.DataFrame]:
    signature = inspect.signature(feature)
    takes_several = any(each.kind is each.VAR_POSITIONAL for each in signature.parameters.values())

    @wraps(feature)
    def method(study: HasPath, /, *args: P.args, **kwargs: P.kwargs) -> pd.DataFrame:
        given: Any = _spread(args) if takes_several else args
        with Database(study.path) as db:
            return as_frame(db, feature(db, *given, **kwargs))

    # For help(), which would otherwise say that the method returns what the feature does.
    vars(method)["__signature__"] = signature.replace(return_annotation=pd.DataFrame)
    return method


def _spread(args: Iterable[object]) -> list[object]:
    """Let a list stand for separate arguments, since other methods take theirs as a list."""
    return [each for arg in args for each in (arg if isinstance(arg, list | tuple) else [arg])]


def as_frame(db: Database, answer: Answer) -> pd.DataFrame:
    """Return the answer's rows. Its notes and its page, as the command prints them, go into the frame's `attrs`."""
    frame: pd.DataFrame = _by_column(answer.rows) if answer.is_materialized else answer.rows.df()
    frame.attrs["notes"] = answer.notes + study_notes(db)
    frame.attrs["made_up"] = db.value("SELECT made_up FROM study")
    if answer.page:
        frame.attrs["page"] = "\n".join(answer.page())
    return frame


def _by_column(rows: Rows) -> pd.DataFrame:
    """Return rows that are in memory as a frame in which equal texts are one object. That halves a large one's size."""
    columns = {}
    for place, name in enumerate(rows.limit(0).df().columns, 1):
        column = rows.project(f"#{place}").df().iloc[:, 0]
        if isinstance(column.dtype, pd.StringDtype):
            codes, texts = column.factorize(use_na_sentinel=False)
            column = pd.Series(texts.take(codes))
        columns[name] = column
    return pd.DataFrame(columns, copy=False)
