"""The options that commands share, and how a command opens its study."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pdevdb.cli.output import Format, print_records, print_rows, printable, say
from pdevdb.common.wording import DEFAULT_DB as DEFAULT_DB

if TYPE_CHECKING:
    from pdevdb.api.answer import Answer
    from pdevdb.api.opening import Database

TOP_PAIRS = 20

DbOption = Annotated[Path, typer.Option("--db", metavar="FILE", help="The study's DuckDB file.")]
FormatOption = Annotated[Format, typer.Option("--format", case_sensitive=False, help="How to print the rows.")]
LemmaArgument = Annotated[str | None, typer.Argument(metavar="[LEMMA]", help="Only this lemma.")]
LemmasOption = Annotated[
    list[str] | None, typer.Option("--lemma", metavar="LEMMA", help="Only this lemma. May be repeated.")
]
OpenOption = Annotated[bool, typer.Option("--open", help="Show the report in your browser.")]
TopOption = Annotated[
    int | None,
    typer.Option(
        "--top", metavar="N", min=1, help=f"How many pairs: by default {TOP_PAIRS} in a table, and otherwise all."
    ),
]
OverwriteOption = Annotated[bool, typer.Option("--overwrite", help="Replace the output if it exists.")]


@contextmanager
def open_study(path: Path, *, create: bool = False) -> Iterator["Database"]:
    from pdevdb.api.answer import study_notes
    from pdevdb.api.opening import Database

    with Database(path, create=create) as db:
        yield db
        for note in study_notes(db):
            say(note)


def print_answer(answer: "Answer", format: Format) -> None:
    """Print the rows, or the answer's own page in place of a table, and then the notes."""
    if answer.page and format is Format.table:
        for line in answer.page():
            print(printable(line))
    elif answer.brief and format is Format.table:
        table = answer.brief()
        if table.records or not answer.notes:  # The notes say why there are no rows.
            print_records(*table, format)
    else:
        print_rows(answer.rows, format)
    for note in answer.notes:
        say(note)


def announce_report(path: Path, open: bool) -> None:
    import webbrowser

    say(f"The report is in {path}.")
    if open and not webbrowser.open(path.resolve().as_uri()):
        say("No browser was found. Open that file yourself.")
