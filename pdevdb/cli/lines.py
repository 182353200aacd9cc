"""Commands that show a concordance, and what it suggests for the entry."""

from typing import Annotated, Literal

import typer

from pdevdb.cli.classify import EncoderOption
from pdevdb.cli.common import DEFAULT_DB, DbOption, FormatOption, open_study, print_answer
from pdevdb.cli.help import Commands
from pdevdb.cli.output import Format

app = Commands()

Lemma = Annotated[str, typer.Argument(metavar="LEMMA", help="A lemma with concordance lines.")]
UntaggedOption = Annotated[bool, typer.Option("--untagged", help="Only the lines that nobody has tagged.")]


@app.command()
def lines(
    lemma: Lemma,
    pattern: Annotated[
        list[str] | None,
        typer.Option(metavar="ID", help="Only the lines with this tag: a pattern, u or x. May be repeated."),
    ] = None,
    untagged: UntaggedOption = False,
    sort: Annotated[
        Literal["left", "right"] | None, typer.Option(help="Sort by the words on this side of the verb.")
    ] = None,
    group: Annotated[bool, typer.Option("--group", help="Group the lines by construction.")] = False,
    next: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="The N untagged lines that are most worth tagging.")
    ] = None,
    top: Annotated[int | None, typer.Option(metavar="N", min=1, help="Only the first N lines.")] = None,
    encoder: EncoderOption = None,
    db: DbOption = DEFAULT_DB,
    format: FormatOption = Format.table,
) -> None:
    """Print a verb's concordance, aligned on the verb."""
    from pdevdb.api.lines import lines

    with open_study(db) as study:
        answer = lines(
            study,
            lemma,
            patterns=pattern or (),
            untagged=untagged,
            sort=sort,
            group=group,
            next=next,
            top=top,
            encoder=encoder,
        )
        print_answer(answer, format)


@app.command()
def sketch(
    lemma: Lemma,
    top: Annotated[
        int, typer.Option(metavar="N", min=1, max=1000, help="How many collocates to show for each relation.")
    ] = 5,
    untagged: UntaggedOption = False,
    db: DbOption = DEFAULT_DB,
    format: FormatOption = Format.table,
) -> None:
    """Show the typical collocates of a verb, or of each of its patterns."""
    from pdevdb.api.lines import sketch

    with open_study(db) as study:
        print_answer(sketch(study, lemma, top=top, untagged=untagged), format)


@app.command()
def draft(
    lemma: Lemma,
    patterns: Annotated[list[str] | None, typer.Argument(metavar="[PATTERN...]", help="Only these patterns.")] = None,
    take: Annotated[
        bool,
        typer.Option("--take", help="Make the drafts the definitions: of the patterns named, or of those without one."),
    ] = False,
    why: Annotated[str | None, typer.Option(metavar="TEXT", help="With --take: the reason, for the history.")] = None,
    db: DbOption = DEFAULT_DB,
    format: FormatOption = Format.table,
) -> None:
    """Draft each pattern's definition from its tagged lines."""
    from pdevdb.api.drafts import draft

    with open_study(db) as study:
        print_answer(draft(study, lemma, patterns or (), take=take, why=why), format)


@app.command()
def suggest(lemma: Lemma, db: DbOption = DEFAULT_DB, format: FormatOption = Format.table) -> None:
    """Suggest new patterns and splits from what the lines share."""
    from pdevdb.api.new_patterns import suggest

    with open_study(db) as study:
        print_answer(suggest(study, lemma), format)
