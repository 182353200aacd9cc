"""The Python API: the commands as methods that return DataFrames."""

import warnings
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import TypeAlias, TypedDict, Unpack

import pandas as pd

from pdevdb import facts
from pdevdb.api import classify, diagnosis, exchange, forecast, grouping, loading, pipeline, sql
from pdevdb.api.agreement import agreement, assign
from pdevdb.api.consensus import consensus
from pdevdb.api.distances import distances
from pdevdb.api.drafts import draft
from pdevdb.api.frames import as_frame, as_method
from pdevdb.api.lines import lines, sketch
from pdevdb.api.new_patterns import suggest
from pdevdb.api.publish import publish
from pdevdb.api.regression import regress
from pdevdb.api.report import plot, report
from pdevdb.api.rounds import compare
from pdevdb.api.sheets import sheet
from pdevdb.api.study_edits import Edits
from pdevdb.api.tagging import Desk
from pdevdb.store import Database

AnyPath: TypeAlias = str | PathLike[str]


class ReadingOptions(TypedDict, total=False):
    """The options of `pdevdb load`, as they are typed there: scale="1-5", columns=["score=Rating"]. `kind` is --as."""

    kind: str
    columns: Sequence[str]
    lemma: str
    sample: int
    annotator: str
    group: str
    encoding: str
    scale: str
    missing: Sequence[str]
    unlisted: str
    unclassified: Sequence[str]
    real_pattern: Sequence[str]
    language: str
    aliases: Path
    skip_invalid: bool
    replace: bool
    keep_dropped: bool
    round: str
    why: str


def _optional(path: AnyPath | None) -> Path | None:
    return None if path is None else Path(path)


class Study:
    """A study's file. It is open only while a method runs, so other programs can use it in between."""

    def __init__(self, path: AnyPath = "pdev.duckdb") -> None:
        self.path = Path(path)

    def __repr__(self) -> str:
        return f"Study({str(self.path)!r})"

    sheet = as_method(sheet)
    export = as_method(exchange.export)
    status = as_method(loading.status)
    distances = as_method(distances)
    regress = as_method(regress)
    agreement = as_method(agreement)
    assign = as_method(assign)
    consensus = as_method(consensus)
    diagnose = as_method(diagnosis.diagnose)
    rivals = as_method(diagnosis.rivals)
    rival_kwics = as_method(diagnosis.rival_kwics)
    patterns = as_method(diagnosis.patterns)
    merge = as_method(diagnosis.merge)
    features = as_method(forecast.features)
    forecast = as_method(forecast.forecast)
    group = as_method(grouping.group)
    train = as_method(classify.train)
    evaluate = as_method(classify.evaluate)
    doubtful_tags = as_method(classify.doubtful_tags)
    lines = as_method(lines)
    sketch = as_method(sketch)
    publish = as_method(publish)
    draft = as_method(draft)
    suggest = as_method(suggest)

    @property
    def edit(self) -> Edits:
        """The commands of `pdevdb edit`, as in study.edit.merge("seal", "1", "2", why="They compete")."""
        return Edits(self.path)

    def compare(self, lemma: str | None = None, rounds: Sequence[str] = ()) -> pd.DataFrame:
        """A lemma's last two rounds side by side, or those named. Without a lemma, the rows of `regress --compare`."""
        if lemma is None:
            return as_method(forecast.compare_models)(self)
        return as_method(compare)(self, lemma, rounds)

    def sql(self, query: str, *, write: bool = False, why: str | None = None) -> pd.DataFrame:
        """The rows of the last statement. With `write`, the statements may change the file, as one revision."""
        with Database(self.path) as db:
            answer = sql.sql(db, query, write=write, why=why)
            rows = as_frame(db, answer)
        if answer.notes and not write:  # A table that is stale looks like any other.
            warnings.warn(" ".join(answer.notes), stacklevel=2)
        return rows

    def analyze(
        self, *paths: AnyPath, vectors: AnyPath | None = None, report: bool = True, **options: Unpack[ReadingOptions]
    ) -> pipeline.Analysis:
        """Load the files, if any, bring every result up to date and write the report."""
        files, reading = [*map(Path, paths)], facts.LoadOptions(**options)
        with Database(self.path, create=bool(paths)) as db:
            return pipeline.analyze(db, files, reading, vectors=_optional(vectors), report=report)

    def load(self, *paths: AnyPath, **options: Unpack[ReadingOptions]) -> facts.Outcome:
        """Add files or folders. If any has a fault, nothing changes, and the error's `faults` lists them all."""
        with Database(self.path, create=True) as db:
            return loading.load(db, [*map(Path, paths)], facts.LoadOptions(**options))

    def check(self, *paths: AnyPath, **options: Unpack[ReadingOptions]) -> pd.DataFrame:
        """The faults that `load` would find, and likely mistakes. Nothing is written."""
        with (
            loading.study_to_check(self.path, has_files=bool(paths)) as (path, is_new),
            Database(path, create=is_new) as db,
        ):
            return as_frame(db, loading.check(db, [*map(Path, paths)], facts.LoadOptions(**options)))

    def exclude(self, *annotators: str, why: str | None = None) -> list[str]:
        """Leave annotators out of every result, and give all who now are."""
        with Database(self.path) as db:
            return facts.set_excluded(db, annotators, excluded=True, why=why)

    def include(self, *annotators: str, why: str | None = None) -> list[str]:
        """Bring annotators back, and give those still left out."""
        with Database(self.path) as db:
            return facts.set_excluded(db, annotators, excluded=False, why=why)

    def tagging(
        self, lemma: str, *, annotator: str | None = None, hide_suggestions: bool = False, encoder: str | None = None
    ) -> Desk:
        """What the tagging page works with: one annotator's lines, tags and suggestions."""
        return Desk(self.path, lemma, annotator=annotator, hide_suggestions=hide_suggestions, encoder=encoder)

    def corpus(self, *paths: AnyPath, encoding: str | None = None) -> pd.DataFrame:
        """Make these files, of running text or CoNLL-U, the background corpus of the paper's classifier."""
        return as_method(classify.load_corpus)(self, [*map(Path, paths)], encoding=encoding)

    def predict(
        self,
        *paths: AnyPath,
        precision: float = 0,
        percent: bool = False,
        lemma: str | None = None,
        columns: Sequence[str] = (),
        encoding: str | None = None,
    ) -> pd.DataFrame:
        """A row for each line of the files, with its predicted pattern. It abstains so as to keep `precision`."""
        files = [*map(Path, paths)]
        return as_method(classify.predict)(
            self, files, precision=precision, percent=percent, lemma=lemma, columns=columns, encoding=encoding
        )

    def report(self, path: AnyPath | None = None, *, lemmas: Sequence[str] = (), overwrite: bool = False) -> Path:
        """Write the HTML report, by default beside the file."""
        with Database(self.path) as db:
            return report(db, _optional(path), lemmas=lemmas, overwrite=overwrite)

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
        with Database(self.path) as db:
            return plot(db, figure, of, _optional(path), title=title, overwrite=overwrite)

    def fetch(
        self, name: str, folder: AnyPath | None = None, *, mirror: str | None = None, overwrite: bool = False
    ) -> pd.DataFrame:
        """Download a real study into a folder, ready for `analyze`, and list its files."""
        answer = exchange.fetch(self.path, name, folder, mirror=mirror, overwrite=overwrite)
        files: pd.DataFrame = answer.rows.df()
        files.attrs["notes"] = answer.notes
        return files
