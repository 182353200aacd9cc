"""The main job, its stages of distances and regressions, and ad hoc SQL."""

import os
import shutil
import textwrap
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pdevdb.choices import Embedding, RegressionRows
from pdevdb.cli import loading
from pdevdb.cli.common import DEFAULT_DB, DbOption, FormatOption, LemmaArgument, OpenOption, announce_report, open_study
from pdevdb.cli.help import Commands
from pdevdb.cli.output import Format, print_rows, printable, say
from pdevdb.errors import PdevdbError
from pdevdb.wording import command_line

if TYPE_CHECKING:
    from pdevdb.pipeline import Analysis
    from pdevdb.worker import Worker

app = Commands()

VectorsOption = Annotated[
    Path | None,
    typer.Option("--vectors", metavar="FILE", help="Use these vectors (word2vec or GloVe text) instead of training."),
]
_METHODS = "paper, refined, ontology, implicature or fillers"


@app.command()
def demo(open: OpenOption = False, db: DbOption = Path("demo.duckdb")) -> None:
    """Analyse a small made-up study, to see what pdevdb does."""
    from pdevdb import pipeline

    with open_study(db, create=True) as study:
        _conclude(pipeline.demo(study), db, open)


@app.command()
def analyze(
    paths: Annotated[list[Path] | None, typer.Argument(metavar="[PATH...]", help="Files or folders to load.")] = None,
    vectors: VectorsOption = None,
    no_report: Annotated[bool, typer.Option("--no-report", help="Do not write the report.")] = False,
    open: OpenOption = False,
    kind: loading.KindOption = None,
    column: loading.ColumnOption = None,
    lemma: loading.LemmaOption = None,
    annotator: loading.AnnotatorOption = None,
    encoding: loading.EncodingOption = None,
    scale: loading.ScaleOption = None,
    language: loading.LanguageOption = None,
    aliases: loading.AliasesOption = None,
    skip_invalid: loading.SkipInvalidOption = False,
    replace: loading.ReplaceOption = False,
    db: DbOption = DEFAULT_DB,
) -> None:
    """Load files, compute every result and write the report.

    Results that are current are not computed again.
    """
    with _head_start(language) if paths and not vectors and not db.exists() else nullcontext() as worker:
        from pdevdb import pipeline
        from pdevdb.loading import LoadOptions

        options = LoadOptions(kind, column, lemma, annotator, encoding, scale, language, aliases, skip_invalid, replace)
        with open_study(db, create=bool(paths)) as study:
            done = pipeline.analyze(study, paths or [], options, vectors=vectors, report=not no_report, worker=worker)
            _conclude(done, db, open)


def _head_start(language: str | None) -> AbstractContextManager["Worker | None"]:
    from pdevdb.worker import head_start

    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # idle threads would spin on the cores that both need
    return head_start(language)


def _conclude(analysis: "Analysis", db: Path, open: bool) -> None:
    for message in analysis.messages:
        say(message)
    width = shutil.get_terminal_size((10_000, 0)).columns - 1  # not wrapped in a file or pipe
    for finding in analysis.findings:
        print(printable(textwrap.fill(finding, width, initial_indent="- ", subsequent_indent="  ")))
    commands = {command_line(db, *words): purpose for words, purpose in analysis.next_steps.items()}
    print("\nTry next:")
    for command, purpose in commands.items():
        print(printable(f"  {command.ljust(max(map(len, commands)))}  # {purpose}"))
    if analysis.report:
        announce_report(analysis.report, open)


@app.command()
def sql(
    query: Annotated[str, typer.Argument(metavar="QUERY", help="One or more SQL statements.")],
    write: Annotated[bool, typer.Option("--write", help="Let the query change the file.")] = False,
    db: DbOption = DEFAULT_DB,
    format: FormatOption = Format.table,
) -> None:
    """Run your own SQL on the study."""
    from pdevdb.query import run_sql
    from pdevdb.results import stale_stages

    with open_study(db) as study:
        had_outside_changes = bool(study.outdated())
        print_rows(run_sql(study, query, write=write), format)
        if stale := stale_stages(study, None if had_outside_changes else query):
            say(f"Stale, and empty since the data changed: {', '.join(stale)}.")
            say("Run `pdevdb analyze`, or the command that made them.")


@app.command()
def distances(
    lemma: LemmaArgument = None,
    method: Annotated[
        list[str] | None, typer.Option("--method", metavar="NAME", help=f"{_METHODS}. May be repeated.")
    ] = None,
    embedding: Annotated[
        Embedding | None,
        typer.Option("--embedding", case_sensitive=False, help="How to train vectors. A new study uses ppmi."),
    ] = None,
    vectors: VectorsOption = None,
    seed: Annotated[
        int | None, typer.Option("--seed", metavar="N", min=0, max=2**32 - 1, help="The seed for training.")
    ] = None,
    db: DbOption = DEFAULT_DB,
    format: FormatOption = Format.table,
) -> None:
    """Measure the distance between each two patterns of a lemma.

    The choice of vectors is kept for later commands.
    """
    from pdevdb.distances import distances, notes

    with open_study(db) as study:
        print_rows(distances(study, lemma, method or [], vectors=vectors, embedding=embedding, seed=seed), format)
        for note in notes(study, method or []):
            say(note)


@app.command()
def regress(
    formula: Annotated[
        str | None,
        typer.Option("--formula", metavar="TEXT", help='Your own model, as in "rivalry ~ distance * finite + lemma".'),
    ] = None,
    method: Annotated[
        str | None, typer.Option("--method", metavar="NAME", help=f"One distance only: {_METHODS}.")
    ] = None,
    show: Annotated[
        RegressionRows,
        typer.Option("--show", case_sensitive=False, help="The coefficients, the Pearson tests, or each model's R²."),
    ] = "coefficients",
    compare: Annotated[
        bool, typer.Option("--compare", help="Score every distance and model on lemmas that it never saw.")
    ] = False,
    db: DbOption = DEFAULT_DB,
    format: FormatOption = Format.table,
) -> None:
    """Test what predicts rivalry.

    Errors and p-values come from a jackknife over lemmas. The naive ones are the paper's, and too small.
    """
    from pdevdb import forecast, regression
    from pdevdb.regression import summary

    if compare and (formula or method):
        raise PdevdbError("--compare scores all distances and models", "Leave out --formula and --method.")
    with open_study(db) as study:
        if compare:
            print_rows(forecast.compare(study), format)
            notes = forecast.comparison_notes(study)
        else:
            print_rows(regression.regress(study, formula, method=method, show=show), format)
            notes = summary.remarks(study, method, of_formula=formula is not None)
        for note in notes:
            say(note)
