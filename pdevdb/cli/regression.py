"""What predicts rivalry."""

from typing import TYPE_CHECKING, Annotated

import typer

from pdevdb.cli.common import DEFAULT_DB, DbOption, FormatOption, open_study, print_answer
from pdevdb.cli.distances import METHODS
from pdevdb.cli.help import Commands
from pdevdb.cli.output import Format, print_rows, say
from pdevdb.common.choices import RegressionRows
from pdevdb.common.errors import PdevdbError

if TYPE_CHECKING:
    pass

app = Commands()


@app.command()
def regress(
    formula: Annotated[
        str | None,
        typer.Option("--formula", metavar="TEXT", help='Your own model, as in "rivalry ~ distance * finite + lemma".'),
    ] = None,
    method: Annotated[
        str | None, typer.Option("--method", metavar="NAME", help=f"One distance only: {METHODS}.")
    ] = None,
    show: Annotated[
        RegressionRows,
        typer.Option("--show", case_sensitive=False, help="The coefficients, the Pearson tests, or each model's R²."),
    ] = "coefficients",
    compare: Annotated[
        bool, typer.Option("--compare", help="Score every distance and model on lemmas that it never saw.")
    ] = False,
    db: DbOption = DEFAULT_DB,
    format: FormatOption = Format.table,
) -> None:
    """Test what predicts rivalry.

    Errors and p-values come from a jackknife over lemmas. The naive ones are the paper's, and too small.
    """
    from pdevdb.analysis import regression
    from pdevdb.analysis.regression import summary
    from pdevdb.api.forecast import compare_models

    if compare and (formula or method):
        raise PdevdbError("--compare scores all distances and models", "Leave out --formula and --method.")
    with open_study(db) as study:
        if compare:
            print_answer(compare_models(study), format)
            return
        print_rows(regression.regress(study, formula, method=method, show=show), format)
        for note in summary.remarks(study, method, of_formula=formula is not None):
            say(note)
