"""Bringing files into a study, and living with it."""

from pathlib import Path
from typing import Annotated, Any

import typer

from pdevdb.cli.common import DEFAULT_DB, DbOption, FormatOption, open_study, print_answer
from pdevdb.cli.help import Commands
from pdevdb.cli.output import Format, say
from pdevdb.cli.reading_options import WhyOption, with_reading_options

app = Commands()

PathsArgument = Annotated[
    list[Path] | None, typer.Argument(metavar="[PATH...]", help="Files or folders, in any order.")
]
AnnotatorsArgument = Annotated[list[str], typer.Argument(metavar="ANNOTATOR...", help="As the study names them.")]


@app.command()
@with_reading_options
def load(paths: PathsArgument = None, db: DbOption = DEFAULT_DB, **reading: Any) -> None:
    """Add a dictionary, ratings or concordances to the study."""
    from pdevdb.api.loading import LoadOptions, load

    options = LoadOptions(**reading)
    with open_study(db, create=bool(paths or options.aliases)) as study:
        for message in load(study, paths or [], options).messages():
            say(message)


@app.command()
@with_reading_options
def check(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[PATH...]", help="Files or folders. With none, check the study itself."),
    ] = None,
    db: DbOption = DEFAULT_DB,
    format: FormatOption = Format.table,
    **reading: Any,
) -> None:
    """List the faults that `load` would find, and likely mistakes.

    Nothing is written.
    """
    from pdevdb.api.loading import LoadOptions, check, study_to_check

    options = LoadOptions(**reading)
    with (
        study_to_check(db, has_files=bool(paths or options.aliases)) as (path, is_new),
        open_study(path, create=is_new) as study,
    ):
        answer = check(study, paths or [], options)
        print_answer(answer, format)
    if answer.is_refused:
        raise typer.Exit(1)


@app.command()
def status(db: DbOption = DEFAULT_DB, format: FormatOption = Format.table) -> None:
    """Show the loaded files, excluded annotators and stale results."""
    from pdevdb.api.loading import status

    with open_study(db) as study:
        print_answer(status(study), format)


@app.command()
def exclude(annotators: AnnotatorsArgument, why: WhyOption = None, db: DbOption = DEFAULT_DB) -> None:
    """Leave annotators out of every result. Their judgments are kept."""
    from pdevdb.api.loading import set_excluded

    with open_study(db) as study:
        print_answer(set_excluded(study, annotators, excluded=True, why=why), Format.table)


@app.command()
def include(annotators: AnnotatorsArgument, why: WhyOption = None, db: DbOption = DEFAULT_DB) -> None:
    """Bring excluded annotators back."""
    from pdevdb.api.loading import set_excluded

    with open_study(db) as study:
        print_answer(set_excluded(study, annotators, excluded=False, why=why), Format.table)
