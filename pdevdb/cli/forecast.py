"""Forecasts, and the features that a parser can give."""

from typing import Annotated

import typer

from pdevdb.cli.common import (
    DEFAULT_DB,
    TOP_PAIRS,
    DbOption,
    FormatOption,
    LemmaArgument,
    TopOption,
    open_study,
    print_answer,
)
from pdevdb.cli.help import Commands
from pdevdb.cli.output import Format
from pdevdb.common.choices import ForecastModel

app = Commands()

EncoderOption = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="A Hugging Face name or a folder; or none, to compare meanings by words."),
]


@app.command()
def forecast(
    lemma: LemmaArgument = None,
    model: Annotated[
        ForecastModel | None,
        typer.Option(
            case_sensitive=False,
            help="auto fits to the study if three lemmas are rated, and otherwise takes the shipped model.",
        ),
    ] = None,
    encoder: EncoderOption = None,
    top: TopOption = None,
    db: DbOption = DEFAULT_DB,
    format: FormatOption = Format.table,
) -> None:
    """Predict which patterns will compete, before anyone rates them."""
    from pdevdb.api.forecast import forecast

    top = top or (TOP_PAIRS if format is Format.table else None)
    with open_study(db) as study:
        print_answer(forecast(study, lemma, model=model, encoder=encoder, top=top), format)


@app.command()
def features(
    parser: Annotated[str | None, typer.Option(metavar="NAME", help="A spaCy model's name or folder.")] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Go back to people's values alone.")] = False,
    db: DbOption = DEFAULT_DB,
    format: FormatOption = Format.table,
) -> None:
    """Parse the KWICs for finiteness and argument opacity.

    A value that a person gave is kept.
    """
    from pdevdb.api.forecast import features

    with open_study(db) as study:
        print_answer(features(study, parser=parser, remove=remove), format)
