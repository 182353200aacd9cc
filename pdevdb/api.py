"""The Python API: the commands as methods that return DataFrames."""

import inspect
import warnings
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import wraps
from os import PathLike
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeAlias, TypedDict, Unpack

import pandas as pd

from pdevdb import agreement, classify, diagnosis, distances, exchange, forecast, loading, pipeline, regression
from pdevdb.loading.outcome import FINDING_COLUMNS
from pdevdb.nlp.stages import features
from pdevdb.query import run_sql
from pdevdb.report import write_report
from pdevdb.results import stale_stages
from pdevdb.store import Database, Rows
from pdevdb.worker import head_start

P = ParamSpec("P")
AnyPath: TypeAlias = str | PathLike[str]


class ReadingOptions(TypedDict, total=False):
    """The options of `pdevdb load`, as they are typed there: scale="1-5", columns=["score=Rating"]. `kind` is --as."""

    kind: str
    columns: Sequence[str]
    lemma: str
    annotator: str
    encoding: str
    scale: str
    language: str
    aliases: Path
    skip_invalid: bool
    replace: bool


def _as_method(feature: Callable[Concatenate[Database, P], Rows]) -> Callable[Concatenate["Study", P], pd.DataFrame]:
    @wraps(feature)
    def method(study: "Study", /, *args: P.args, **kwargs: P.kwargs) -> pd.DataFrame:
        with Database(study.path) as db:
            return _labelled(feature(db, *args, **kwargs).df(), db)

    # For help(), which would otherwise say that the method returns what the feature does.
    vars(method)["__signature__"] = inspect.signature(feature).replace(return_annotation=pd.DataFrame)
    return method


def _labelled(frame: pd.DataFrame, db: Database) -> pd.DataFrame:
    frame.attrs["made_up"] = db.value("SELECT made_up FROM study")
    return frame


def _optional(path: AnyPath | None) -> Path | None:
    return None if path is None else Path(path)


class Study:
    """A study's file. It is open only while a method runs, so other programs can use it in between."""

    def __init__(self, path: AnyPath = "pdev.duckdb") -> None:
        self.path = Path(path)

    def __repr__(self) -> str:
        return f"Study({str(self.path)!r})"

    status = _as_method(loading.status)
    distances = _as_method(distances.distances)
    regress = _as_method(regression.regress)
    agreement = _as_method(agreement.agreement)
    diagnose = _as_method(diagnosis.diagnose)
    rivals = _as_method(diagnosis.rivals)
    rival_kwics = _as_method(diagnosis.rival_kwics)
    patterns = _as_method(diagnosis.patterns)
    merge = _as_method(diagnosis.merge)
    compare = _as_method(forecast.compare)
    features = _as_method(features)
    forecast = _as_method(forecast.forecast)
    train = _as_method(classify.train)
    evaluate = _as_method(classify.evaluate)
    doubtful_tags = _as_method(classify.doubtful_tags)
    sketch = _as_method(classify.sketch)

    def sql(self, query: str, *, write: bool = False) -> pd.DataFrame:
        """The rows of the last statement. With `write`, the statements may change the file, as one transaction."""
        with Database(self.path) as db:
            rows = _labelled(run_sql(db, query, write=write).df(), db)
            if not write and (stale := stale_stages(db, query)):
                remedy = "Call analyze(), or the method that made them."
                warnings.warn(f"Stale, and empty since the data changed: {', '.join(stale)}. {remedy}", stacklevel=2)
        return rows

    def analyze(
        self, *paths: AnyPath, vectors: AnyPath | None = None, report: bool = True, **options: Unpack[ReadingOptions]
    ) -> pipeline.Analysis:
        """Load the files, if any, bring every result up to date and write the report."""
        files, reading = [*map(Path, paths)], loading.LoadOptions(**options)
        will_train = paths and not vectors and not self.path.exists()
        with (
            head_start(reading.language) if will_train else nullcontext() as worker,
            Database(self.path, create=bool(paths)) as db,
        ):
            return pipeline.analyze(db, files, reading, vectors=_optional(vectors), report=report, worker=worker)

    def load(self, *paths: AnyPath, **options: Unpack[ReadingOptions]) -> loading.Outcome:
        """Add files or folders. If any has a fault, nothing changes, and the error's `faults` lists them all."""
        with Database(self.path, create=True) as db:
            return loading.load(db, map(Path, paths), loading.LoadOptions(**options))

    def check(self, *paths: AnyPath, **options: Unpack[ReadingOptions]) -> pd.DataFrame:
        """The faults that `load` would find, and likely mistakes. Nothing is written."""
        with Database(self.path, create=bool(paths)) as db:
            outcome = loading.check(db, map(Path, paths), loading.LoadOptions(**options))
        return pd.DataFrame(list(outcome.findings()), columns=list(FINDING_COLUMNS))

    def exclude(self, *annotators: str) -> list[str]:
        """Leave annotators out of every result, and give all who now are."""
        with Database(self.path) as db:
            return loading.set_excluded(db, annotators, excluded=True)

    def include(self, *annotators: str) -> list[str]:
        """Bring annotators back, and give those still left out."""
        with Database(self.path) as db:
            return loading.set_excluded(db, annotators, excluded=False)

    def corpus(self, *paths: AnyPath, encoding: str | None = None) -> pd.DataFrame:
        """Make these files, of running text or CoNLL-U, the background corpus of the paper's classifier."""
        return _as_method(classify.load_corpus)(self, [*map(Path, paths)], encoding=encoding)

    def predict(
        self,
        *paths: AnyPath,
        precision: float = 0,
        lemma: str | None = None,
        columns: Sequence[str] = (),
        encoding: str | None = None,
    ) -> pd.DataFrame:
        """A row for each line of the files, with its predicted pattern. It abstains so as to keep `precision`."""
        from pdevdb.classify.prediction import Prediction

        with Database(self.path) as db:
            files = [*map(Path, paths)]
            rows = classify.predict(db, files, precision=precision, lemma=lemma, columns=columns, encoding=encoding)
            return _labelled(pd.DataFrame(list(rows), columns=list(Prediction._fields)), db)

    def report(self, path: AnyPath | None = None, *, lemmas: Sequence[str] = (), overwrite: bool = False) -> Path:
        """Write the HTML report, by default beside the file."""
        with Database(self.path) as db:
            pipeline.refresh_all(db)
            return write_report(db, _optional(path), lemmas=lemmas, overwrite=overwrite)

    def plot(
        self,
        figure: str,
        of: str | None = None,
        path: AnyPath | None = None,
        *,
        title: bool = True,
        overwrite: bool = False,
    ) -> Path:
        """Save a figure, such as plot("heatmap", "seal", "seal.pdf"), as SVG, PDF or PNG."""
        from pdevdb.report.plot import plot

        with Database(self.path) as db:
            return plot(db, figure, of, _optional(path), title=title, overwrite=overwrite)

    def sheet(
        self,
        *annotators: str,
        folder: AnyPath = "sheets",
        lemmas: Sequence[str] = (),
        scale: str | None = None,
        lines: int | None = None,
        overwrite: bool = False,
    ) -> pd.DataFrame:
        """Write a blank rating workbook for each annotator, and list them."""
        write = _as_method(exchange.write_sheets)
        return write(self, annotators, Path(folder), lemmas=lemmas, scale=scale, lines=lines, overwrite=overwrite)

    def export(
        self, path: AnyPath, *, table: str | None = None, format: str | None = None, overwrite: bool = False
    ) -> pd.DataFrame:
        """Write one table or the whole study as CSV, Parquet or xlsx, and list what was written."""
        return _as_method(exchange.export)(self, Path(path), table=table, format=format, overwrite=overwrite)
