"""Rating sheets, exports and downloads."""

from pathlib import Path
from typing import Annotated

import typer

from pdevdb.cli.common import DEFAULT_DB, DbOption, FormatOption, OverwriteOption, open_study
from pdevdb.cli.output import Format, print_rows, say

app = typer.Typer()


@app.command()
def sheet(
    annotators: Annotated[list[str], typer.Argument(help="The id of each person who will rate.")],
    out: Annotated[Path, typer.Option(metavar="FOLDER", help="Where to put the workbooks.")] = Path("sheets"),
    lemma: Annotated[list[str] | None, typer.Option(help="Only this lemma; repeat it for more.")] = None,
    scale: Annotated[str | None, typer.Option(metavar="1-7", help="The scale, if the study has none yet.")] = None,
    lines: Annotated[int | None, typer.Option(metavar="N", help="Draw N KWICs a lemma, the same for all.")] = None,
    overwrite: OverwriteOption = False,
    db: DbOption = DEFAULT_DB,
    format: FormatOption = Format.table,
) -> None:
    """Write a blank rating workbook for each annotator."""
    from pdevdb.exchange import write_sheets

    with open_study(db) as study:
        written = write_sheets(
            study, annotators, out, lemmas=lemma or (), scale=scale, lines=lines, overwrite=overwrite
        )
        print_rows(written, format)
        say(f"When they are filled in, wholly or in part: pdevdb load {_typed(out)}{_db_option(db)}")


@app.command()
def export(
    path: Annotated[Path, typer.Argument(help="A .csv, .parquet or .xlsx file, or a folder.")],
    table: Annotated[str | None, typer.Option(metavar="NAME", help="One table or view, not the whole study.")] = None,
    format: Annotated[
        str | None, typer.Option(metavar="csv|parquet|xlsx", help="The kind of file in a folder; csv by default.")
    ] = None,
    overwrite: OverwriteOption = False,
    db: DbOption = DEFAULT_DB,
) -> None:
    """Write a table, or the whole study, as CSV, Parquet or xlsx."""
    from pdevdb import exchange

    with open_study(db) as study:
        written = exchange.export(study, path, table=table, format=format, overwrite=overwrite).fetchall()
        what = written[0][0] if table else "the study"
        say(f"Wrote {what} to {path}: {sum(rows for _, rows, _ in written):,} rows.")


@app.command()
def fetch(
    name: Annotated[str, typer.Argument(help="The study: wssim.")],
    out: Annotated[Path | None, typer.Option(metavar="FOLDER", help="Where to put it; wssim by default.")] = None,
    mirror: Annotated[
        str | None, typer.Option(metavar="URL", help="A server that stands in for raw.githubusercontent.com.")
    ] = None,
    overwrite: OverwriteOption = False,
    db: Annotated[Path, typer.Option(metavar="FILE", help="The file to name in the next step.")] = Path("wssim.duckdb"),
) -> None:
    """Download a real study: graded ratings of WordNet senses."""
    from pdevdb.exchange import download

    folder = download.fetch(name, out, mirror=mirror or download.GITHUB, overwrite=overwrite)
    for line in download.CREDIT.splitlines():
        say(line)
    say(f"Next: pdevdb analyze {_typed(folder)}{_db_option(db)}")


def _typed(path: Path) -> str:
    return f'"{path}"' if " " in str(path) else str(path)


def _db_option(db: Path) -> str:
    return "" if db == DEFAULT_DB else f" --db {_typed(db)}"
