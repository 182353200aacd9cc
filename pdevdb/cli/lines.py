"""Commands that show a concordance."""

from typing import Annotated

import typer

from pdevdb.cli.common import DEFAULT_DB, DbOption, FormatOption, open_study
from pdevdb.cli.help import Commands
from pdevdb.cli.output import Format, print_rows

app = Commands()


@app.command()
def sketch(
    lemma: Annotated[str, typer.Argument(metavar="LEMMA", help="A lemma with tagged lines.")],
    top: Annotated[
        int, typer.Option(metavar="N", min=1, max=1000, help="How many collocates to show for each relation.")
    ] = 5,
    db: DbOption = DEFAULT_DB,
    format: FormatOption = Format.table,
) -> None:
    """Show the typical collocates of each pattern of a verb."""
    from pdevdb.api import lines

    with open_study(db) as study:
        print_rows(lines.sketch(study, lemma, top=top), format)
