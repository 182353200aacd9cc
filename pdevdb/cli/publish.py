"""Publishing entries."""

from pathlib import Path
from typing import Annotated

import typer

from pdevdb.cli.common import DEFAULT_DB, DbOption, FormatOption, OverwriteOption, open_study, print_answer
from pdevdb.cli.help import Commands
from pdevdb.cli.output import Format

app = Commands()


@app.command()
def publish(
    lemmas: Annotated[list[str] | None, typer.Argument(metavar="[LEMMA...]", help="Only these entries.")] = None,
    out: Annotated[
        Path | None, typer.Option("--out", "-o", metavar="FILE", help="A name ending in .html, .txt or .json (DMLex).")
    ] = None,
    title: Annotated[str | None, typer.Option(metavar="TEXT", help="The dictionary's title.")] = None,
    id_map: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Also write the map from old pattern ids to new, as .csv or .xlsx."),
    ] = None,
    overwrite: OverwriteOption = False,
    db: DbOption = DEFAULT_DB,
    format: FormatOption = Format.table,
) -> None:
    """Write entries as an HTML dictionary, as text or as DMLex.

    Without --out, it lists the examples that would be published.
    """
    from pdevdb.api.publish import publish

    with open_study(db) as study:
        answer = publish(study, *lemmas or (), out=out, title=title, id_map=id_map, overwrite=overwrite)
        print_answer(answer, format)
