"""How far annotators agree."""

from typing import TYPE_CHECKING, Annotated

import typer

from pdevdb.cli.common import DEFAULT_DB, DbOption, FormatOption, LemmaArgument, open_study
from pdevdb.cli.help import Commands
from pdevdb.cli.output import Format, print_rows, say
from pdevdb.common.choices import Level, Task

if TYPE_CHECKING:
    from pdevdb.store import Database, Rows

app = Commands()


@app.command()
def agreement(
    lemma: LemmaArgument = None,
    by: Annotated[
        Level | None,
        typer.Option(
            case_sensitive=False,
            help="The measures by study, lemma or pair of annotators; bias by annotator; confusions by pattern.",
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
    from pdevdb.analysis.agreement import agreement

    with open_study(db) as study:
        rows = agreement(study, lemma, by=by, task=task, measure=measure).materialize()
        print_rows(rows, format)
        _explain_agreement(study, rows)


def _explain_agreement(study: "Database", rows: "Rows") -> None:
    from pdevdb.analysis.agreement import STUDY_AGREEMENT
    from pdevdb.store.results import note_of

    if not len(rows):
        note = note_of(study, STUDY_AGREEMENT)
        say(note or "There is nothing of that kind to compare. `pdevdb agreement` shows the tasks and measures.")
    elif "value" in rows.columns and len(rows.filter("value IS NULL")):
        say("A measure without a value is undefined, because the judgments do not vary. Go by raw_agreement there.")
