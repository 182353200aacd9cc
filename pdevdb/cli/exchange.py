"""Rating sheets, exports and downloads."""

from pathlib import Path
from typing import Annotated

import typer

from pdevdb.cli.common import (
    DEFAULT_DB,
    DbOption,
    FormatOption,
    LemmasOption,
    OverwriteOption,
    open_study,
    print_answer,
)
from pdevdb.cli.help import Commands
from pdevdb.cli.output import Format, print_rows, say
from pdevdb.common.choices import ExportFormat
from pdevdb.common.wording import command_line

app = Commands()


@app.command()
def sheet(
    annotators: Annotated[
        list[str], typer.Argument(metavar="ANNOTATOR...", help="The id of each person who will rate.")
    ],
    out: Annotated[Path, typer.Option("--out", "-o", metavar="FOLDER", help="Where to put the workbooks.")] = Path(
        "sheets"
    ),
    lemma: LemmasOption = None,
    scale: Annotated[
        str | None, typer.Option(metavar="LOW-HIGH", help="The scale, as in 1-7, if the study has none yet.")
    ] = None,
    lines: Annotated[int | None, typer.Option(metavar="N", help="Draw N KWICs a lemma, the same for all.")] = None,
    overwrite: OverwriteOption = False,
    db: DbOption = DEFAULT_DB,
    format: FormatOption = Format.table,
) -> None:
    """Write a blank rating workbook for each annotator."""
    from pdevdb.output import write_sheets

    with open_study(db) as study:
        written = write_sheets(
            study, annotators, out, lemmas=lemma or (), scale=scale, lines=lines, overwrite=overwrite
        )
        print_rows(written, format)
        say(f"When they are filled in, wholly or in part: {command_line(db, 'load', out)}")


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
