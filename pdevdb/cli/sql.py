"""Ad hoc SQL."""

from typing import Annotated

import typer

from pdevdb.cli.common import DEFAULT_DB, DbOption, FormatOption, open_study, print_answer
from pdevdb.cli.help import Commands
from pdevdb.cli.output import Format
from pdevdb.cli.reading_options import WhyOption

app = Commands()


@app.command()
def sql(
    query: Annotated[str, typer.Argument(metavar="QUERY", help="One or more SQL statements.")],
    write: Annotated[bool, typer.Option("--write", help="Let the query change the file.")] = False,
    why: WhyOption = None,
    db: DbOption = DEFAULT_DB,
    format: FormatOption = Format.table,
) -> None:
    """Run your own SQL on the study."""
    from pdevdb.api.sql import sql

    with open_study(db) as study:
        print_answer(sql(study, query, write=write, why=why), format)
