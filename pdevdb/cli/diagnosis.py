"""Which patterns compete."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Annotated, Any

import typer

from pdevdb.cli.common import DEFAULT_DB, TOP_PAIRS, DbOption, FormatOption, LemmaArgument, TopOption, open_study
from pdevdb.cli.help import Commands
from pdevdb.cli.output import Format, print_records, print_rows, printable, say
from pdevdb.common.choices import THRESHOLDS, DiagnosisRows
from pdevdb.common.errors import PdevdbError

if TYPE_CHECKING:
    from pdevdb.store import Rows

app = Commands()


def _threshold(name: str, meaning: str) -> Any:
    return typer.Option(help=f"{meaning} At first {THRESHOLDS[name]}.", metavar="N")


@app.command()
def rivals(
    lemma: LemmaArgument = None,
    pair: Annotated[list[str] | None, typer.Argument(metavar="[A B]", help="Two patterns to show in full.")] = None,
    top: TopOption = None,
    db: DbOption = DEFAULT_DB,
    format: FormatOption = Format.table,
) -> None:
    """Rank the pairs of patterns that compete, or show one pair."""
    from pdevdb.analysis import diagnosis

    if pair and len(pair) != 2:
        raise PdevdbError("A pair is two patterns", "Try: pdevdb rivals LEMMA 1 2")
    with open_study(db) as study:
        if lemma and pair and format is Format.table:
            from pdevdb.output.pages.pair import pair_page

            _print_page(pair_page(study, lemma, *pair))
        elif lemma and pair:
            print_rows(diagnosis.rival_kwics(study, lemma, *pair), format)
        else:
            _print_rivals(diagnosis.rivals(study, lemma), top, format)


@app.command()
def show(
    lemma: Annotated[str, typer.Argument(metavar="LEMMA", help="The lemma; `suffer` also finds `suffer.v`.")],
    db: DbOption = DEFAULT_DB,
    format: FormatOption = Format.table,
) -> None:
    """Show one entry with its diagnosis.

    Formats other than table give a row per pattern.
    """
    from pdevdb.analysis.diagnosis import patterns
    from pdevdb.output.pages.entry import entry_page

    with open_study(db) as study:
        if format is Format.table:
            _print_page(entry_page(study, lemma))
        else:
            print_rows(patterns(study, lemma), format)


@app.command()
def merge(
    lemma: LemmaArgument = None,
    patterns: Annotated[list[str] | None, typer.Argument(metavar="[A B [C...]]", help="The patterns to merge.")] = None,
    db: DbOption = DEFAULT_DB,
    format: FormatOption = Format.table,
) -> None:
    """Preview a merge of patterns, or rank the merges worth making.

    A preview shows what the merge would do to agreement. No data is changed.
    """
    from pdevdb.analysis import diagnosis
    from pdevdb.output.pages.pair import merge_page

    with open_study(db) as study:
        rows = diagnosis.merge(study, lemma, patterns or ())
        if format is not Format.table:
            print_rows(rows, format)
        elif patterns:
            _print_page(merge_page(study, rows.to_dicts()[0]))
        else:
            _print_merges(rows.to_dicts())


@app.command()
def diagnose(
    context: typer.Context,
    lemma: LemmaArgument = None,
    show: Annotated[
        DiagnosisRows,
        typer.Option(
            case_sensitive=False, help="Verdicts, uncovered KWICs, patterns not seen, rates of tags, or thresholds."
        ),
    ] = "verdicts",
    fit: Annotated[float | None, _threshold("fit", "A pattern fits a KWIC from this appropriateness up.")] = None,
    min_kwics: Annotated[int | None, _threshold("min_kwics", "KWICs that a competing pair must share.")] = None,
    competing_share: Annotated[
        float | None, _threshold("competing_share", "Their share of those that either fits.")
    ] = None,
    cover: Annotated[float | None, _threshold("cover", "A KWIC is uncovered under this appropriateness.")] = None,
    uncaptured_share: Annotated[
        float | None, _threshold("uncaptured_share", "Uncovered share of an uncaptured lemma.")
    ] = None,
    min_agreement: Annotated[
        float | None, _threshold("min_agreement", "Annotators disagree under this agreement.")
    ] = None,
    ample_agreement: Annotated[
        float | None, _threshold("ample_agreement", "They never do from this raw agreement up.")
    ] = None,
    min_gain: Annotated[float | None, _threshold("min_gain", "The gain that makes a merge worth making.")] = None,
    reset: Annotated[bool, typer.Option("--reset", help="Go back to the first thresholds.")] = False,
    db: DbOption = DEFAULT_DB,
    format: FormatOption = Format.table,
) -> None:
    """Give each lemma's verdicts.

    Thresholds set here stay in force for every command and the report.
    """
    from pdevdb.analysis import diagnosis

    given = {name: context.params[name] for name in THRESHOLDS}
    thresholds = {name: THRESHOLDS[name] if reset and value is None else value for name, value in given.items()}
    with open_study(db) as study:
        print_rows(diagnosis.diagnose(study, lemma, show=show, **thresholds), format)
        if not study.value("SELECT count(*) FROM diagnosis"):
            say("The study has no ratings or tags to diagnose. `pdevdb forecast` works from the dictionary alone.")


def _print_page(lines: Iterable[str]) -> None:
    print(printable("\n".join(lines)))


def _print_rivals(rows: "Rows", top: int | None, format: Format) -> None:
    rows = rows.materialize()
    n_pairs, top = len(rows), top or (TOP_PAIRS if format is Format.table else None)
    shown = rows.limit(top) if top else rows
    if format is not Format.table:
        print_rows(shown, format)
    elif n_pairs:
        _print_filled([_brief(pair) for pair in shown.to_dicts()])
        some = f"These are the first {top} of {n_pairs:,} pairs; --top gives more. " if top and n_pairs > top else ""
        say(f"\n{some}`pdevdb rivals LEMMA A B` shows one pair's definitions and KWICs.")
    if "forecast" in rows.columns:
        say("The column forecast is predicted mean rivalry, not a measurement.")
    if not n_pairs:
        say("No two patterns were rated on the same KWIC. `pdevdb forecast` predicts rivals from the dictionary.")


def _brief(pair: Mapping[str, Any]) -> dict[str, Any]:
    """A row of `rivals` that is narrow enough for a terminal."""
    side = "A" if pair["catch_all"] == pair["pattern_a"] else "B"
    reading = [
        f"competing ({pair['certainty']})" if pair["competing"] else None,
        {"duplicate": "duplicates", "catch-all": f"{side} is a catch-all"}.get(pair["relation"]),
    ]
    return {
        "lemma": pair["lemma"],
        "A": pair["pattern_a"],
        "B": pair["pattern_b"],
        "conditional": _rounded(pair["conditional_rivalry"], 1),
        "mean": _rounded(pair["mean_rivalry"], 1),
        "both": pair["n_both"],
        "only A": pair["n_only_a"],
        "only B": pair["n_only_b"],
        "KWICs confused": pair.get("n_confused_kwics"),
        "forecast": _rounded(pair.get("forecast"), 1),
        "reading": ", ".join(filter(None, reading)) or None,
    }


def _print_merges(merges: list[dict[str, Any]]) -> None:
    if not merges:
        say("No patterns compete or are often confused. `pdevdb merge LEMMA A B` previews any merge.")
        return
    _print_filled(
        [
            {"lemma": merge["lemma"], "patterns": merge["patterns"], "before": _rounded(merge["agreement_before"], 3)}
            | {name: _rounded(merge[name], 3) for name in ("gain", "low", "high")}
            | {"advice": merge["advice"].partition(":")[0], "caution": merge["caution"] and "syntax differs"}
            for merge in merges
        ]
    )
    say("\nThe figures are chance-corrected agreement. `pdevdb merge LEMMA A B` explains one merge.")
    if any(merge["basis"] == "ratings" for merge in merges):
        say("Where no two annotators chose best patterns, their highest ratings stand in.")


def _rounded(value: float | None, digits: int) -> float | None:
    return None if value is None else round(value, digits) + 0  # adding 0 turns -0.0 into 0.0


def _print_filled(records: list[dict[str, Any]]) -> None:
    """A table of the columns that hold anything."""
    columns = [name for name in records[0] if any(record[name] is not None for record in records)]
    print_records(columns, ([record[name] for name in columns] for record in records), Format.table)
