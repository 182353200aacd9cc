"""The main job and its stages."""

from typing import Annotated

import typer

from pdevdb.cli.common import DEFAULT_DB, DbOption, FormatOption, open_study
from pdevdb.cli.output import Format, print_rows

app = typer.Typer()


@app.command()
def sql(
    query: Annotated[str, typer.Argument(help="One or more SQL statements.")],
    write: Annotated[bool, typer.Option("--write", help="Let the query change the file.")] = False,
    db: DbOption = DEFAULT_DB,
    format: FormatOption = Format.table,
) -> None:
    """Run your own SQL on the study."""
    from pdevdb.query import run_sql

    with open_study(db) as study:
        print_rows(run_sql(study, query, write=write), format)
