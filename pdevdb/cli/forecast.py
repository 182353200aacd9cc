"""Forecasts, and the features that a parser can give."""

from typing import Annotated, Literal

import typer

from pdevdb.cli.common import DEFAULT_DB, DbOption, FormatOption, open_study
from pdevdb.cli.output import Format, print_rows, say

app = typer.Typer()

_SHOWN = 20
_NOTE = "SELECT note FROM result WHERE stage = ?"


@app.command()
def forecast(
    lemma: Annotated[str | None, typer.Argument(help="Print this entry's pairs only.")] = None,
    model: Annotated[
        Literal["auto", "fitted", "shipped"] | None,
        typer.Option(help="auto fits to the study if three lemmas are rated, and otherwise takes the shipped model."),
    ] = None,
    encoder: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="A Hugging Face name or a folder; or none, to compare meanings by words."),
    ] = None,
    limit: Annotated[
        int | None, typer.Option(min=1, help=f"How many pairs to print. A table of all lemmas shows {_SHOWN}.")
    ] = None,
    db: DbOption = DEFAULT_DB,
    format: FormatOption = Format.table,
) -> None:
    """Predict which patterns will compete, also in entries that nobody rated."""
    from pdevdb.forecast import FORECAST, forecast

    limit = limit or (_SHOWN if format is Format.table and not lemma else None)
    with open_study(db) as study:
        print_rows(forecast(study, lemma, model=model, encoder=encoder, limit=limit), format)
        say(study.value(_NOTE, FORECAST.name))
        if limit and (count := study.value("SELECT count(*) FROM predicted_rivalry")) > limit:
            say(f"The table predicted_rivalry has all {count:,} pairs. For one entry, run `pdevdb forecast LEMMA`.")


@app.command()
def features(
    parser: Annotated[str | None, typer.Option(metavar="NAME", help="A spaCy model's name or folder.")] = None,
    db: DbOption = DEFAULT_DB,
    format: FormatOption = Format.table,
) -> None:
    """Parse the KWICs for finiteness and argument opacity, where nobody annotated them."""
    from pdevdb.forecast import features
    from pdevdb.nlp.stages import FEATURES

    with open_study(db) as study:
        print_rows(features(study, parser=parser), format)
        say(study.value(_NOTE, FEATURES.name))
