"""The report, and its figures as files."""

from pathlib import Path
from typing import Annotated

import typer

from pdevdb.cli.common import DEFAULT_DB, DbOption, OpenOption, OverwriteOption, announce_report, open_study
from pdevdb.cli.help import Commands
from pdevdb.cli.output import say

app = Commands()


@app.command()
def report(
    out: Annotated[
        Path | None,
        typer.Option("--out", "-o", metavar="FILE", help="Where to write it. Default: beside the study."),
    ] = None,
    lemma: Annotated[
        list[str] | None, typer.Option("--lemma", metavar="LEMMA", help="Give only this lemma a page. May be repeated.")
    ] = None,
    open: OpenOption = False,
    overwrite: OverwriteOption = False,
    db: DbOption = DEFAULT_DB,
) -> None:
    """Write one HTML file with the findings and heatmaps."""
    from pdevdb.api.report import report

    with open_study(db) as study:
        path = report(study, out, lemmas=lemma or (), overwrite=overwrite)
        announce_report(path, open)


@app.command()
def plot(
    figure: Annotated[str, typer.Argument(metavar="FIGURE", help="One of the figures listed above.")],
    of: Annotated[str | None, typer.Argument(metavar="[OF]", help="Its lemma, task or model.")] = None,
    out: Annotated[
        Path | None, typer.Option("--out", "-o", metavar="FILE", help="A name ending in .svg, .pdf or .png.")
    ] = None,
    no_title: Annotated[bool, typer.Option("--no-title", help="Leave the title and key to your own caption.")] = False,
    overwrite: OverwriteOption = False,
    db: DbOption = DEFAULT_DB,
) -> None:
    """Save one of the report's figures as SVG, PDF or PNG.

    \b
    heatmap LEMMA         KWICs against patterns, clustered
    shares LEMMA          How often each pattern was chosen
    rivals                The KWICs that competing patterns share
    agreement [TASK]      By lemma; TASK is rating, best or entailment
    annotators [TASK]     Agreement by pair of annotators
    quality [TASK]        How far each annotator agrees with the rest
    bias [TASK]           How much higher each judges than the others
    coefficients [MODEL]  MODEL is base, lemma or formula
    correlations          Rivalry against distance, by slot
    comparison            Distances and forecasts, on unseen lemmas
    classifier            Each classifier's F1, by lemma
    confusion LEMMA       The best classifier's confusion matrix
    """
    from pdevdb.api.report import plot

    with open_study(db) as study:
        say(f"The figure is in {plot(study, figure, of, out, title=not no_title, overwrite=overwrite)}.")
