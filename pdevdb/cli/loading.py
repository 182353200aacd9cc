"""Bringing files into a study, and living with it."""

from pathlib import Path
from typing import Annotated

import typer

from pdevdb.cli.common import DEFAULT_DB, DbOption, open_study
from pdevdb.cli.output import say

app = typer.Typer()

PathsArgument = Annotated[list[Path], typer.Argument(metavar="PATH...", help="Files or folders, in any order.")]
KindOption = Annotated[
    str | None,
    typer.Option(
        "--as",
        metavar="KIND",
        help="What the files are, if their headers do not show it: patterns, entries, gradeup, ratings, sheet, best, "
        "kwics, features, entailment, concordance, examples or ontology.",
    ),
]
ColumnOption = Annotated[
    list[str] | None,
    typer.Option("--column", metavar="OURS=THEIRS", help="Your name for a column, as in score=Grade. May be repeated."),
]
LemmaOption = Annotated[
    str | None, typer.Option("--lemma", metavar="WORD", help="The lemma, for files that name none.")
]
AnnotatorOption = Annotated[
    str | None, typer.Option("--annotator", metavar="NAME", help="The annotator, for files that name none.")
]
EncodingOption = Annotated[
    str | None, typer.Option("--encoding", metavar="NAME", help="The text files' encoding, if not UTF-8, as in cp1252.")
]
ScaleOption = Annotated[str | None, typer.Option("--scale", metavar="LOW-HIGH", help="The rating scale, as in 1-5.")]
LanguageOption = Annotated[
    str | None, typer.Option("--language", metavar="CODE", help="The study's language, as in it. A new study's is en.")
]
AliasesOption = Annotated[
    Path | None, typer.Option("--aliases", metavar="FILE", help="A table of alias and label: read one as the other.")
]
SkipInvalidOption = Annotated[
    bool, typer.Option("--skip-invalid", help="Load what is sound, and list what was left out.")
]
ReplaceOption = Annotated[bool, typer.Option("--replace", help="Where a file and the study differ, take the file's.")]


@app.command()
def load(
    paths: PathsArgument,
    kind: KindOption = None,
    column: ColumnOption = None,
    lemma: LemmaOption = None,
    annotator: AnnotatorOption = None,
    encoding: EncodingOption = None,
    scale: ScaleOption = None,
    language: LanguageOption = None,
    aliases: AliasesOption = None,
    skip_invalid: SkipInvalidOption = False,
    replace: ReplaceOption = False,
    db: DbOption = DEFAULT_DB,
) -> None:
    """Add a dictionary, ratings or concordances to the study."""
    from pdevdb import loading

    options = loading.LoadOptions(
        kind, column, lemma, annotator, encoding, scale, language, aliases, skip_invalid, replace
    )
    with open_study(db, create=True) as study:
        for message in loading.load(study, paths, options).messages():
            say(message)
