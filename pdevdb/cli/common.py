"""The options that commands share, and how a command opens its study."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pdevdb.cli.output import Format, say

if TYPE_CHECKING:
    from pdevdb.store import Database

DEFAULT_DB = Path("pdev.duckdb")

DbOption = Annotated[Path, typer.Option("--db", metavar="FILE", help="The study's DuckDB file.")]
FormatOption = Annotated[Format, typer.Option("--format", case_sensitive=False, help="How to print the rows.")]
OverwriteOption = Annotated[bool, typer.Option("--overwrite", help="Replace the output if it exists.")]


@contextmanager
def open_study(path: Path, *, create: bool = False) -> Iterator["Database"]:
    from pdevdb.store import Database

    with Database(path, create=create) as db:
        yield db
        if db.value("SELECT made_up FROM study"):
            say("Note: this study is made up, so these results say nothing about real language.")


def announce_report(path: Path, open: bool) -> None:
    from pdevdb.report import show_report

    say(f"The report is in {path}.")
    if open and not show_report(path):
        say("No browser was found. Open that file yourself.")
