"""Workbooks for annotators and adjudicators."""

from pathlib import Path
from typing import Annotated

import typer

from pdevdb.cli.common import DEFAULT_DB, DbOption, FormatOption, LemmasOption, open_study, print_answer
from pdevdb.cli.help import Commands
from pdevdb.cli.output import Format

app = Commands()

_FOLDER = Path("sheets")
_WHO = "The id of each person to ask. With --changed or --settle, by default all who have judged."


@app.command()
def sheet(
    annotators: Annotated[list[str] | None, typer.Argument(metavar="ANNOTATOR...", help=_WHO)] = None,
    out: Annotated[Path, typer.Option("--out", "-o", metavar="FOLDER", help="Where to put the workbooks.")] = _FOLDER,
    lemma: LemmasOption = None,
    scale: Annotated[
        str | None, typer.Option(metavar="LOW-HIGH", help="The scale, as in 1-7, if the study has none yet.")
    ] = None,
    lines: Annotated[int | None, typer.Option(metavar="N", help="Draw N KWICs a lemma, the same for all.")] = None,
    round: Annotated[str | None, typer.Option(metavar="NAME", help="The round that the answers belong to.")] = None,
    tags: Annotated[bool, typer.Option("--tags", help="Ask only for best patterns, with no scale.")] = False,
    changed: Annotated[bool, typer.Option("--changed", help="Ask only for what edits have made necessary.")] = False,
    settle: Annotated[
        bool, typer.Option("--settle", help="Ask for what would probably settle the tentative verdicts.")
    ] = False,
    adjudicate: Annotated[
        bool, typer.Option("--adjudicate", help="Ask for a decision on each disputed line, the least sure first.")
    ] = False,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace workbooks that are blank, or whose answers are loaded.")
    ] = False,
    db: DbOption = DEFAULT_DB,
    format: FormatOption = Format.table,
) -> None:
    """Write a blank workbook for each annotator: to rate, tag or adjudicate."""
    from pdevdb.api import sheets

    with open_study(db) as study:
        answer = sheets.sheet(
            study,
            *annotators or (),
            folder=out,
            lemmas=lemma or (),
            scale=scale,
            lines=lines,
            round=round,
            tags=tags,
            changed=changed,
            settle=settle,
            adjudicate=adjudicate,
            overwrite=overwrite,
        )
        print_answer(answer, format)
