"""Comparing rounds."""

from typing import Annotated

import typer

from pdevdb.cli.common import DEFAULT_DB, DbOption, FormatOption, open_study, print_answer
from pdevdb.cli.help import Commands
from pdevdb.cli.output import Format

app = Commands()


@app.command()
def compare(
    lemma: Annotated[str, typer.Argument(metavar="LEMMA", help="A lemma that was judged in two rounds or more.")],
    rounds: Annotated[
        list[str] | None,
        typer.Option("--round", metavar="NAME", help="A round to set beside the latest. Give it twice for any two."),
    ] = None,
    db: DbOption = DEFAULT_DB,
    format: FormatOption = Format.table,
) -> None:
    """Put a lemma's last two rounds side by side."""
    from pdevdb.api.rounds import compare

    with open_study(db) as study:
        print_answer(compare(study, lemma, rounds or ()), format)
