"""How far annotators agree, and what they agree on."""

from typing import Annotated

import typer

from pdevdb.cli.common import DEFAULT_DB, DbOption, FormatOption, LemmaArgument, open_study, print_answer
from pdevdb.cli.help import Commands
from pdevdb.cli.output import Format
from pdevdb.common.choices import Level, Task

app = Commands()


@app.command()
def agreement(
    lemma: LemmaArgument = None,
    by: Annotated[
        Level | None,
        typer.Option(
            case_sensitive=False,
            help="The measures by study, lemma or pair of annotators; rank, flag and bias by annotator; "
            "groups and models by group; confusions by pattern.",
        ),
    ] = None,
    task: Annotated[Task | None, typer.Option(case_sensitive=False, help="Only this task.")] = None,
    measure: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only this measure, such as alpha_ordinal.")
    ] = None,
    db: DbOption = DEFAULT_DB,
    format: FormatOption = Format.table,
) -> None:
    """Measure how far annotators agree, with 95% intervals."""
    from pdevdb.api.agreement import agreement

    with open_study(db) as study:
        print_answer(agreement(study, lemma, by=by, task=task, measure=measure), format)


@app.command()
def consensus(lemma: LemmaArgument = None, db: DbOption = DEFAULT_DB, format: FormatOption = Format.table) -> None:
    """Give each KWIC's likeliest pattern, the least sure first."""
    from pdevdb.api.consensus import consensus

    with open_study(db) as study:
        print_answer(consensus(study, lemma), format)


@app.command()
def assign(
    group: Annotated[str, typer.Argument(metavar="GROUP", help="Such as experts, crowd or model; or none.")],
    annotators: Annotated[list[str], typer.Argument(metavar="ANNOTATOR...", help="Their names.")],
    why: Annotated[str | None, typer.Option(metavar="TEXT", help="The reason, for the study's history.")] = None,
    db: DbOption = DEFAULT_DB,
    format: FormatOption = Format.table,
) -> None:
    """Put annotators in a group. Models count in none of the people's results."""
    from pdevdb.api.agreement import assign

    with open_study(db) as study:
        print_answer(assign(study, group, *annotators, why=why), format)
