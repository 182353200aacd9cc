"""Which patterns compete."""

from typing import Annotated, Any

import typer

from pdevdb.cli.common import (
    DEFAULT_DB,
    TOP_PAIRS,
    DbOption,
    FormatOption,
    LemmaArgument,
    open_study,
    print_answer,
)
from pdevdb.cli.help import Commands
from pdevdb.cli.output import Format
from pdevdb.common.choices import THRESHOLDS, DiagnosisRows
from pdevdb.common.errors import PdevdbError

app = Commands()


def _threshold(name: str, meaning: str) -> Any:
    return typer.Option(help=f"{meaning} At first {THRESHOLDS[name]}.", metavar="N")


@app.command()
def rivals(
    lemma: LemmaArgument = None,
    pair: Annotated[list[str] | None, typer.Argument(metavar="[A B]", help="Two patterns to show in full.")] = None,
    top: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=1,
            help=f"How many pairs (on screen, {TOP_PAIRS} by default), or how many KWICs of one pair.",
        ),
    ] = None,
    db: DbOption = DEFAULT_DB,
    format: FormatOption = Format.table,
) -> None:
    """Rank the pairs of patterns that compete, or show one pair."""
    from pdevdb.api import diagnosis

    if pair and len(pair) != 2:
        raise PdevdbError("A pair is two patterns", "Try: pdevdb rivals LEMMA 1 2")
    if top is None and format is Format.table and not pair:
        top = TOP_PAIRS
    with open_study(db) as study:
        if lemma and pair:
            print_answer(diagnosis.rival_kwics(study, lemma, *pair, top=top), format)
        else:
            print_answer(diagnosis.rivals(study, lemma, top=top), format)


@app.command()
def show(
    lemma: Annotated[str, typer.Argument(metavar="LEMMA", help="The lemma; `suffer` also finds `suffer.v`.")],
    db: DbOption = DEFAULT_DB,
    format: FormatOption = Format.table,
) -> None:
    """Show one entry with its diagnosis.

    Formats other than table give a row per pattern.
    """
    from pdevdb.api import diagnosis

    with open_study(db) as study:
        print_answer(diagnosis.patterns(study, lemma), format)


@app.command()
def merge(
    lemma: LemmaArgument = None,
    patterns: Annotated[list[str] | None, typer.Argument(metavar="[A B [C...]]", help="The patterns to merge.")] = None,
    db: DbOption = DEFAULT_DB,
    format: FormatOption = Format.table,
) -> None:
    """Preview a merge of patterns, or rank the merges worth making.

    A preview shows what the merge would do to agreement. No data is changed.
    """
    from pdevdb.api import diagnosis

    with open_study(db) as study:
        print_answer(diagnosis.merge(study, lemma, patterns or ()), format)


@app.command()
def diagnose(
    context: typer.Context,
    lemma: LemmaArgument = None,
    show: Annotated[
        DiagnosisRows,
        typer.Option(
            case_sensitive=False,
            help="Verdicts, uncovered KWICs, patterns not seen, rates of tags, thresholds, or a plan of what more "
            "would settle each tentative verdict.",
        ),
    ] = "verdicts",
    fit: Annotated[float | None, _threshold("fit", "A pattern fits a KWIC from this appropriateness up.")] = None,
    min_kwics: Annotated[int | None, _threshold("min_kwics", "KWICs that a competing pair must share.")] = None,
    competing_share: Annotated[
        float | None, _threshold("competing_share", "Their share of those that either fits.")
    ] = None,
    cover: Annotated[float | None, _threshold("cover", "A KWIC is uncovered under this appropriateness.")] = None,
    uncaptured_share: Annotated[
        float | None, _threshold("uncaptured_share", "Uncovered share of an uncaptured lemma.")
    ] = None,
    min_agreement: Annotated[
        float | None, _threshold("min_agreement", "Annotators disagree under this agreement.")
    ] = None,
    ample_agreement: Annotated[
        float | None, _threshold("ample_agreement", "They never do from this raw agreement up.")
    ] = None,
    min_gain: Annotated[float | None, _threshold("min_gain", "The gain that makes a merge worth making.")] = None,
    reset: Annotated[bool, typer.Option("--reset", help="Go back to the first thresholds.")] = False,
    db: DbOption = DEFAULT_DB,
    format: FormatOption = Format.table,
) -> None:
    """Give each lemma's verdicts.

    Thresholds set here stay in force for every command and the report.
    """
    from pdevdb.api import diagnosis

    thresholds = {name: context.params[name] for name in THRESHOLDS}
    with open_study(db) as study:
        print_answer(diagnosis.diagnose(study, lemma, show=show, reset=reset, **thresholds), format)
