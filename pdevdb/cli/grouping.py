"""Which patterns are one sense."""

from pathlib import Path
from typing import Annotated

import typer

from pdevdb.cli.common import (
    DEFAULT_DB,
    TOP_PAIRS,
    DbOption,
    FormatOption,
    LemmaArgument,
    OverwriteOption,
    open_study,
    print_answer,
)
from pdevdb.cli.forecast import EncoderOption
from pdevdb.cli.help import Commands
from pdevdb.cli.output import Format
from pdevdb.common.choices import GroupRows

app = Commands()


@app.command()
def group(
    lemma: LemmaArgument = None,
    threshold: Annotated[
        float | None,
        typer.Option(metavar="P", help="Join patterns from this probability up. Higher is finer, and lower coarser."),
    ] = None,
    show: Annotated[
        GroupRows,
        typer.Option(case_sensitive=False, help="The edits to make, every pair, every pattern, or tagging accuracy."),
    ] = "worklist",
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Save the rows as .xlsx or .csv, to edit and give to `edit apply`."),
    ] = None,
    overwrite: OverwriteOption = False,
    encoder: EncoderOption = None,
    top: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help=f"How many rows: by default {TOP_PAIRS} on screen, and otherwise all."),
    ] = None,
    db: DbOption = DEFAULT_DB,
    format: FormatOption = Format.table,
) -> None:
    """Find the patterns that are one sense, and list the entries to open first."""
    from pdevdb.api.grouping import group

    is_overview = format is Format.table and not (lemma or out)
    top = top or (TOP_PAIRS if is_overview else None)
    with open_study(db) as study:
        answer = group(
            study, lemma, threshold=threshold, show=show, encoder=encoder, top=top, out=out, overwrite=overwrite
        )
        if out and format is Format.table:
            answer.page = list  # The rows are in the file.
        print_answer(answer, format)
