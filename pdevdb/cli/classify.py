"""Commands that tag concordance lines with patterns."""

from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from pdevdb.cli.common import DEFAULT_DB, DbOption, FormatOption, LemmaArgument, open_study, print_answer
from pdevdb.cli.help import Commands
from pdevdb.cli.output import Format, print_records, say
from pdevdb.cli.reading_options import ColumnOption, EncodingOption
from pdevdb.common.choices import MINDIFF, MINSCORE, ClassifierModel
from pdevdb.common.tables import Table

if TYPE_CHECKING:
    from pdevdb.api.classify import Stream

app = Commands()
group = Commands(no_args_is_help=True)
app.add_typer(group, name="classify", help="Learn from tagged lines, and tag new ones with patterns.")

_TABLE_PAGE = 2000  # a table must see all its rows to align them, so a long one is printed in pages


EncoderOption = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help="default (RoBERTa, 500 MB), small (MiniLM, 90 MB), none, a model on huggingface.co, or its folder.",
    ),
]
PrecisionOption = Annotated[
    float,
    typer.Option(
        metavar="SHARE",
        help="Leave lines of low confidence untagged, so that this share of the tags is right, such as 0.9.",
    ),
]
MinscoreOption = Annotated[
    float, typer.Option(metavar="N", min=0, help="For the paper's system: the lowest score that is a tag.")
]
MindiffOption = Annotated[
    float, typer.Option(metavar="N", min=0, help="For the paper's system: the least lead over the second.")
]


@group.command()
def train(
    model: Annotated[
        ClassifierModel | None,
        typer.Option(case_sensitive=False, help="Default: encoder if it is installed, or else lexical."),
    ] = None,
    encoder: EncoderOption = None,
    minscore: MinscoreOption = MINSCORE,
    mindiff: MindiffOption = MINDIFF,
    db: DbOption = DEFAULT_DB,
    format: FormatOption = Format.table,
) -> None:
    """Learn each lemma's patterns from the study's tagged lines."""
    from pdevdb.api import classify

    with open_study(db) as study:
        print_answer(classify.train(study, model, encoder=encoder, minscore=minscore, mindiff=mindiff), format)


@group.command()
def evaluate(
    model: Annotated[
        list[ClassifierModel] | None,
        typer.Option(case_sensitive=False, help="May be repeated. Default: all that can run."),
    ] = None,
    encoder: EncoderOption = None,
    seeds: Annotated[
        int, typer.Option(metavar="N", min=1, max=100, help="How many random splits to average over.")
    ] = 5,
    precision: PrecisionOption = 0,
    minscore: MinscoreOption = MINSCORE,
    mindiff: MindiffOption = MINDIFF,
    db: DbOption = DEFAULT_DB,
    format: FormatOption = Format.table,
) -> None:
    """Score the classifier on lines that it never saw.

    It trains on 80% of the tagged lines and tags the rest, beside the majority baseline.
    """
    from pdevdb.api import classify

    with open_study(db) as study:
        scores = classify.evaluate(
            study, model or (), encoder=encoder, seeds=seeds, precision=precision, minscore=minscore, mindiff=mindiff
        )
        print_answer(scores, format)


@group.command()
def predict(
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[FILE...]", help="Concordances, running text or CoNLL-U. Default: the study's untagged lines."
        ),
    ] = None,
    precision: PrecisionOption = 0,
    percent: Annotated[
        bool, typer.Option("--percent", help="Print each pattern's share instead of the lines.")
    ] = False,
    lemma: Annotated[
        str | None, typer.Option(metavar="LEMMA", help="The lemma to tag: in the study, or where the files name none.")
    ] = None,
    encoder: EncoderOption = None,
    column: ColumnOption = None,
    encoding: EncodingOption = None,
    db: DbOption = DEFAULT_DB,
    format: FormatOption = Format.table,
) -> None:
    """Tag each line with its pattern, confidence and runner-up."""
    from pdevdb.api import classify

    options: dict[str, Any] = {"lemma": lemma, "encoder": encoder, "columns": column or (), "encoding": encoding}
    with open_study(db) as study:
        if files and not percent:
            _print_stream(classify.stream_predictions(study, files, precision=precision, **options), format)
        else:
            print_answer(classify.predict(study, files or (), precision=precision, percent=percent, **options), format)


def _print_stream(stream: "Stream", format: Format) -> None:
    if format is Format.table:
        for page in iter(lambda: list(islice(stream.records, _TABLE_PAGE)), []):
            print_records(*stream.name_patterns(Table(stream.columns, page)), format)
    else:
        print_records(stream.columns, stream.records, format)
    for note in stream.notes:
        say(note)


@group.command()
def doubts(
    lemma: LemmaArgument = None,
    encoder: EncoderOption = None,
    db: DbOption = DEFAULT_DB,
    format: FormatOption = Format.table,
) -> None:
    """List the doubtful tags, those most surely wrong first."""
    from pdevdb.api import classify

    with open_study(db) as study:
        print_answer(classify.doubtful_tags(study, lemma, encoder=encoder), format)


@group.command()
def corpus(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Running text, or CoNLL-U.")],
    encoding: EncodingOption = None,
    db: DbOption = DEFAULT_DB,
    format: FormatOption = Format.table,
) -> None:
    """Build the paper's thesaurus from a background corpus.

    The corpus replaces any earlier one.
    """
    from pdevdb.api import classify

    with open_study(db) as study:
        print_answer(classify.load_corpus(study, files, encoding=encoding), format)
