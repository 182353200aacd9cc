"""Bringing files into a study, and living with it."""

from pathlib import Path
from typing import Annotated, Any

import typer

from pdevdb.cli.common import DEFAULT_DB, DbOption, FormatOption, open_study
from pdevdb.cli.help import Commands
from pdevdb.cli.output import Format, print_records, print_rows, printable, say
from pdevdb.cli.reading_options import with_reading_options
from pdevdb.common.errors import PdevdbError
from pdevdb.common.wording import counted

app = Commands()

PathsArgument = Annotated[
    list[Path] | None, typer.Argument(metavar="[PATH...]", help="Files or folders, in any order.")
]
AnnotatorsArgument = Annotated[list[str], typer.Argument(metavar="ANNOTATOR...", help="As the study names them.")]


@app.command()
@with_reading_options
def load(paths: PathsArgument = None, db: DbOption = DEFAULT_DB, **reading: Any) -> None:
    """Add a dictionary, ratings or concordances to the study."""
    from pdevdb import facts

    options = facts.LoadOptions(**reading)
    if not (paths or options.aliases or options.language or options.acts_without_files):
        raise PdevdbError("There is nothing to load", "Name the files or folders.")
    with open_study(db, create=bool(paths or options.aliases)) as study:
        for message in facts.load(study, paths or [], options).messages():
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
    from tempfile import TemporaryDirectory

    from pdevdb import facts
    from pdevdb.reading.faults import describe
    from pdevdb.reading.outcome import FINDING_COLUMNS

    options = facts.LoadOptions(**reading)
    is_new = bool(paths or options.aliases) and not db.exists()
    with TemporaryDirectory() as folder, open_study(Path(folder, db.name) if is_new else db, create=is_new) as study:
        outcome = facts.check(study, paths or [], options)
    for note in outcome.notes:
        say(note)
    if format is Format.table:  # Sentences are too long for columns.
        for line in [*describe(outcome.faults, "Fault: "), *describe(outcome.warnings, "Warning: ")]:
            print(printable(line))
    else:
        print_records(FINDING_COLUMNS, outcome.findings(), format)
    if outcome.refusal:
        say(f"Nothing would be loaded. {outcome.refusal}")
        raise typer.Exit(1)
    found = f"Found {counted(len(outcome.faults), 'fault')} and {counted(len(outcome.warnings), 'warning')}."
    say(f"{found} A load would have {outcome.changes()}." if outcome.changed else found)


@app.command()
def status(db: DbOption = DEFAULT_DB, format: FormatOption = Format.table) -> None:
    """Show the loaded files, excluded annotators and stale results."""
    from pdevdb.facts.status import contents, status

    with open_study(db) as study:
        say(contents(study))
        print_rows(status(study), format)


@app.command()
def exclude(annotators: AnnotatorsArgument, db: DbOption = DEFAULT_DB) -> None:
    """Leave annotators out of every result. Their judgments are kept."""
    _set_excluded(db, annotators, excluded=True)


@app.command()
def include(annotators: AnnotatorsArgument, db: DbOption = DEFAULT_DB) -> None:
    """Bring excluded annotators back."""
    _set_excluded(db, annotators, excluded=False)


def _set_excluded(db: Path, annotators: list[str], *, excluded: bool) -> None:
    from pdevdb.facts import set_excluded

    with open_study(db) as study:
        left_out = set_excluded(study, annotators, excluded=excluded)
    say(f"Excluded: {', '.join(left_out) or 'nobody'}. `pdevdb analyze` brings the results up to date.")
