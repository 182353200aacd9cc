"""Exports and downloads."""

from pathlib import Path
from typing import Annotated

import typer

from pdevdb.cli.common import (
    DEFAULT_DB,
    DbOption,
    OverwriteOption,
    open_study,
    print_answer,
)
from pdevdb.cli.help import Commands
from pdevdb.cli.output import Format
from pdevdb.common.choices import ExportFormat

app = Commands()


@app.command()
def export(
    path: Annotated[Path, typer.Argument(metavar="PATH", help="A .csv, .parquet or .xlsx file, or a folder.")],
    table: Annotated[str | None, typer.Option(metavar="NAME", help="One table or view, not the whole study.")] = None,
    format: Annotated[
        ExportFormat | None, typer.Option(case_sensitive=False, help="The kind of file in a folder; csv by default.")
    ] = None,
    overwrite: OverwriteOption = False,
    db: DbOption = DEFAULT_DB,
) -> None:
    """Write a table, or the whole study, as CSV, Parquet or xlsx."""
    from pdevdb.api import exchange

    with open_study(db) as study:
        print_answer(exchange.export(study, path, table=table, format=format, overwrite=overwrite), Format.table)


@app.command()
def fetch(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The study: wssim.")],
    out: Annotated[
        Path | None, typer.Option("--out", "-o", metavar="FOLDER", help="Where to put it; wssim by default.")
    ] = None,
    mirror: Annotated[
        str | None, typer.Option(metavar="URL", help="A server that stands in for raw.githubusercontent.com.")
    ] = None,
    overwrite: OverwriteOption = False,
    db: Annotated[Path, typer.Option(metavar="FILE", help="The file to name in the next step.")] = Path("wssim.duckdb"),
) -> None:
    """Download a real study: graded ratings of WordNet senses."""
    from pdevdb.api import exchange

    print_answer(exchange.fetch(db, name, out, mirror=mirror, overwrite=overwrite), Format.table)
