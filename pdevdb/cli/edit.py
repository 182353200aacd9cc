"""Commands that revise an entry."""

from pathlib import Path
from typing import Annotated

import typer

from pdevdb.cli.common import DEFAULT_DB, DbOption, FormatOption, LemmaArgument, open_study, print_answer
from pdevdb.cli.help import Commands
from pdevdb.cli.output import Format
from pdevdb.cli.reading_options import EncodingOption, WhyOption

app = Commands()
group = Commands(no_args_is_help=True)
app.add_typer(group, name="edit", help="Revise an entry, with its judgments following; see and undo revisions.")

Lemma = Annotated[str, typer.Argument(metavar="LEMMA", help="The entry.")]
Pattern = Annotated[str, typer.Argument(metavar="PATTERN", help="The pattern's id.")]
Patterns = Annotated[list[str], typer.Argument(metavar="PATTERN...", help="The patterns' ids.")]
NewId = Annotated[str, typer.Argument(metavar="NEW", help="The new pattern's id.")]
Definition = Annotated[str | None, typer.Option("--definition", metavar="TEXT", help="In PDEV notation.")]
Implicature = Annotated[str | None, typer.Option("--implicature", metavar="TEXT", help="What the pattern means.")]
Lines = Annotated[
    list[str] | None, typer.Option("--line", metavar="KWIC", help="A line for the new pattern. May be repeated.")
]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Say what would happen, and change nothing.")]
Remove = Annotated[bool, typer.Option("--remove", help="Take back such a record.")]


@group.command()
def merge(
    lemma: Lemma,
    patterns: Patterns,
    definition: Definition = None,
    implicature: Implicature = None,
    why: WhyOption = None,
    dry_run: DryRun = False,
    db: DbOption = DEFAULT_DB,
    format: FormatOption = Format.table,
) -> None:
    """Join patterns under the first one's id."""
    from pdevdb.api.edit import merge

    with open_study(db) as study:
        answer = merge(
            study, lemma, *patterns, definition=definition, implicature=implicature, why=why, dry_run=dry_run
        )
        print_answer(answer, format)


@group.command()
def split(
    lemma: Lemma,
    pattern: Pattern,
    new: NewId,
    lines: Lines = None,
    definition: Definition = None,
    implicature: Implicature = None,
    why: WhyOption = None,
    dry_run: DryRun = False,
    db: DbOption = DEFAULT_DB,
    format: FormatOption = Format.table,
) -> None:
    """Move some of a pattern's lines to a new pattern."""
    from pdevdb.api.edit import split

    wording = {"definition": definition, "implicature": implicature}
    with open_study(db) as study:
        print_answer(split(study, lemma, pattern, new, lines=lines or [], why=why, dry_run=dry_run, **wording), format)


@group.command()
def add(
    lemma: Lemma,
    new: NewId,
    definition: Definition = None,
    implicature: Implicature = None,
    lines: Lines = None,
    why: WhyOption = None,
    dry_run: DryRun = False,
    db: DbOption = DEFAULT_DB,
    format: FormatOption = Format.table,
) -> None:
    """Add a pattern."""
    from pdevdb.api.edit import add

    wording = {"definition": definition, "implicature": implicature}
    with open_study(db) as study:
        print_answer(add(study, lemma, new, lines=lines or [], why=why, dry_run=dry_run, **wording), format)


@group.command()
def reword(
    lemma: Lemma,
    pattern: Pattern,
    definition: Definition = None,
    implicature: Implicature = None,
    why: WhyOption = None,
    dry_run: DryRun = False,
    db: DbOption = DEFAULT_DB,
    format: FormatOption = Format.table,
) -> None:
    """Change a pattern's definition or implicature."""
    from pdevdb.api.edit import reword

    wording = {"definition": definition, "implicature": implicature}
    with open_study(db) as study:
        print_answer(reword(study, lemma, pattern, why=why, dry_run=dry_run, **wording), format)


@group.command()
def renumber(
    lemma: Lemma,
    moves: Annotated[list[str], typer.Argument(metavar="OLD=NEW...", help="All at once, so 2=3 3=2 swaps two.")],
    why: WhyOption = None,
    dry_run: DryRun = False,
    db: DbOption = DEFAULT_DB,
    format: FormatOption = Format.table,
) -> None:
    """Give patterns other ids."""
    from pdevdb.api.edit import renumber

    with open_study(db) as study:
        print_answer(renumber(study, lemma, moves, why=why, dry_run=dry_run), format)


@group.command()
def retire(
    lemma: Lemma,
    patterns: Patterns,
    why: WhyOption = None,
    dry_run: DryRun = False,
    db: DbOption = DEFAULT_DB,
    format: FormatOption = Format.table,
) -> None:
    """Take patterns out of the entry. Their lines become untagged."""
    from pdevdb.api.edit import retire

    with open_study(db) as study:
        print_answer(retire(study, lemma, *patterns, why=why, dry_run=dry_run), format)


@group.command()
def keep(
    lemma: Lemma,
    patterns: Patterns,
    remove: Remove = False,
    why: WhyOption = None,
    dry_run: DryRun = False,
    db: DbOption = DEFAULT_DB,
    format: FormatOption = Format.table,
) -> None:
    """Keep patterns apart, so that no merge of them is advised."""
    from pdevdb.api.edit import keep

    with open_study(db) as study:
        print_answer(keep(study, lemma, *patterns, remove=remove, why=why, dry_run=dry_run), format)


@group.command()
def pin(
    lemma: Lemma,
    pattern: Pattern,
    lines: Annotated[list[str], typer.Argument(metavar="KWIC...", help="The lines' ids.")],
    remove: Remove = False,
    why: WhyOption = None,
    dry_run: DryRun = False,
    db: DbOption = DEFAULT_DB,
    format: FormatOption = Format.table,
) -> None:
    """Make lines the examples of a pattern."""
    from pdevdb.api.edit import pin

    with open_study(db) as study:
        print_answer(pin(study, lemma, pattern, *lines, remove=remove, why=why, dry_run=dry_run), format)


@group.command()
def apply(
    path: Annotated[Path, typer.Argument(metavar="FILE", help="A table with the columns action, lemma and patterns.")],
    encoding: EncodingOption = None,
    why: WhyOption = None,
    dry_run: DryRun = False,
    db: DbOption = DEFAULT_DB,
    format: FormatOption = Format.table,
) -> None:
    """Make all the edits in a table, or none."""
    from pdevdb.api.edit import apply

    with open_study(db) as study:
        print_answer(apply(study, path, encoding=encoding, why=why, dry_run=dry_run), format)


@group.command()
def history(lemma: LemmaArgument = None, db: DbOption = DEFAULT_DB, format: FormatOption = Format.table) -> None:
    """List the study's revisions."""
    from pdevdb.api.history import history

    with open_study(db) as study:
        print_answer(history(study, lemma), format)


@group.command()
def undo(
    why: WhyOption = None, dry_run: DryRun = False, db: DbOption = DEFAULT_DB, format: FormatOption = Format.table
) -> None:
    """Take back the last load, edit or write by SQL."""
    from pdevdb.api.history import undo

    with open_study(db) as study:
        print_answer(undo(study, why=why, dry_run=dry_run), format)
