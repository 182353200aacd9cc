"""What predicts rivalry."""

from typing import Annotated

import typer

from pdevdb.cli.common import DEFAULT_DB, DbOption, FormatOption, open_study, print_answer
from pdevdb.cli.distances import METHODS
from pdevdb.cli.help import Commands
from pdevdb.cli.output import Format
from pdevdb.common.choices import RegressionRows
from pdevdb.common.errors import PdevdbError

app = Commands()


@app.command()
def regress(
    formula: Annotated[
        str | None,
        typer.Option(
            "--formula",
            metavar="TEXT",
            help='Your own model, as in "rivalry ~ distance * finite + lemma" or "score ~ finite + (1|annotator)".',
        ),
    ] = None,
    method: Annotated[
        str | None, typer.Option("--method", metavar="NAME", help=f"One distance only: {METHODS}.")
    ] = None,
    show: Annotated[
        RegressionRows,
        typer.Option(
            "--show",
            case_sensitive=False,
            help="The coefficients, the Pearson tests, each model's R², the split of the variance, "
            "or the reliability to expect from each number of raters.",
        ),
    ] = "coefficients",
    compare: Annotated[
        bool, typer.Option("--compare", help="Score every distance and model on lemmas that it never saw.")
    ] = False,
    db: DbOption = DEFAULT_DB,
    format: FormatOption = Format.table,
) -> None:
    """Test what predicts rivalry or ratings.

    Errors and p-values come from a jackknife over lemmas. The naive ones are the paper's, and too small.
    """
    from pdevdb.api.forecast import compare_models
    from pdevdb.api.regression import regress

    if compare and (formula or method):
        raise PdevdbError("--compare scores all distances and models", "Leave out --formula and --method.")
    with open_study(db) as study:
        answer = compare_models(study) if compare else regress(study, formula, method=method, show=show)
        print_answer(answer, format)
