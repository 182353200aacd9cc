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
    names = rows.limit(0).df().columns
    columns = {}
    for place, (name, kind) in enumerate(zip(names, rows.types, strict=True), 1):
        column = rows.project(f"#{place} AS value")
        columns[name] = _shared_texts(column) if str(kind) == "VARCHAR" else column.df()["value"]
    return pd.DataFrame(columns, copy=False)


def _shared_texts(column: Rows) -> "pd.Series[Any]":
    """Return a column of text. Only its distinct texts pass to Python, and each row finds its own by a hash."""
    encoded = column.project("encode(value) AS bytes")  # A collation would take some texts for equal.
    distinct = encoded.distinct().project("hash(bytes) AS key, decode(bytes) AS text").df()
    keys = encoded.project("hash(bytes) AS key").fetchnumpy()["key"]
    places = pd.Index(distinct["key"]).get_indexer(pd.Index(keys))  # It raises an error if two texts share a hash.
    texts = distinct["text"]
    return pd.Series(texts.array.take(places), dtype=texts.dtype, copy=False)
