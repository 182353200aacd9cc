"""The options that say how to read files. `load`, `check` and `analyze` share them."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal

import typer


def _option(name: str, metavar: str, help: str) -> Any:
    return typer.Option(name, metavar=metavar, help=help)


ColumnOption = Annotated[
    list[str] | None,
    _option("--column", "OURS=THEIRS", "Your name for a column, as in score=Grade. May be repeated."),
]
EncodingOption = Annotated[
    str | None, _option("--encoding", "NAME", "The text files' encoding, if not UTF-8, as in cp1252.")
]
WhyOption = Annotated[str | None, _option("--why", "TEXT", "The reason, for the study's history.")]
_KINDS = (
    "What the files are, if their headers do not show it: patterns, entries, gradeup, ratings, sheet, "
    "best, kwics, features, entailment, concordance, examples, ontology, key (Senseval) or corpus (running text)."
)
_LEMMA = "The lemma, for files that name none; or the one to find in a corpus."
_SAMPLE = "With --as corpus: take this many lines at random. A larger sample keeps the lines of a smaller one."
_ROUND = "The round that the judgments are of. A lemma's results come from its latest round."
_GROUP = "The group of the files' annotators, such as experts, crowd or model."
_MISSING = "A code that means no judgment, such as 0 for cannot decide. May be repeated."
_UNLISTED = "What a rating that the file leaves out means: lowest, if it lists only the patterns that apply."
_UNCLASSIFIED = "A label, or its gloss, that means that no pattern fits, such as other. May be repeated."
_REAL_PATTERN = "A label, or its gloss, that only looks like none of the above. May be repeated."


def _shared(
    *,
    kind: Annotated[str | None, _option("--as", "KIND", _KINDS)] = None,
    columns: ColumnOption = None,
    lemma: Annotated[str | None, _option("--lemma", "LEMMA", _LEMMA)] = None,
    sample: Annotated[int | None, _option("--sample", "N", _SAMPLE)] = None,
    annotator: Annotated[str | None, _option("--annotator", "NAME", "The annotator, for files that name none.")] = None,
    group: Annotated[str | None, _option("--group", "NAME", _GROUP)] = None,
    encoding: EncodingOption = None,
    scale: Annotated[str | None, _option("--scale", "LOW-HIGH", "The rating scale, as in 1-5.")] = None,
    missing: Annotated[list[str] | None, _option("--missing", "VALUE", _MISSING)] = None,
    unlisted: Annotated[Literal["lowest"] | None, _option("--unlisted", "lowest", _UNLISTED)] = None,
    unclassified: Annotated[list[str] | None, _option("--unclassified", "LABEL", _UNCLASSIFIED)] = None,
    real_pattern: Annotated[list[str] | None, _option("--real-pattern", "LABEL", _REAL_PATTERN)] = None,
    language: Annotated[
        str | None, _option("--language", "CODE", "The study's language, as in it. A new study's is en.")
    ] = None,
    aliases: Annotated[
        Path | None, _option("--aliases", "FILE", "A table of alias and label: read one as the other.")
    ] = None,
    skip_invalid: Annotated[
        bool, typer.Option("--skip-invalid", help="Load what is sound, and list what was left out.")
    ] = False,
    replace: Annotated[
        bool, typer.Option("--replace", help="Where a file has changed, make the study agree with it.")
    ] = False,
    keep_dropped: Annotated[
        bool,
        typer.Option("--keep-dropped", help="Keep the rows that a file had when it was last loaded, and has lost."),
    ] = False,
    round: Annotated[str | None, _option("--round", "NAME", _ROUND)] = None,
    why: WhyOption = None,
) -> None:
    """Declare the options. Each parameter is named as the field of LoadOptions that it fills."""


def with_reading_options(command: Callable[..., None]) -> Callable[..., None]:
    """Show typer the shared options in place of the command's last parameter, `**reading`."""
    signature = inspect.signature(command)
    *own, _ = signature.parameters.values()
    shared = inspect.signature(_shared).parameters.values()
    vars(command)["__signature__"] = signature.replace(parameters=[*own, *shared])
    return command
