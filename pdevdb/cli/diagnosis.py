"""Agreement, and which patterns compete."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from pdevdb.cli.common import DEFAULT_DB, DbOption, FormatOption, open_study
from pdevdb.cli.output import Format, print_records, print_rows, printable, say
from pdevdb.errors import PdevdbError

if TYPE_CHECKING:
    from pdevdb.store import Database, Rows

app = typer.Typer()

_TOP_PAIRS = 20

OptionalLemma = Annotated[str | None, typer.Argument(help="Only this lemma.", show_default=False)]


def _threshold(meaning: str, usual: float) -> Any:
    return typer.Option(help=f"{meaning} At first {usual}.", metavar="N", show_default=False)


@app.command()
def rivals(
    lemma: OptionalLemma = None,
    pair: Annotated[list[str] | None, typer.Argument(metavar="[A B]", help="Two patterns to show in full.")] = None,
    top: Annotated[
        int | None, typer.Option(min=1, help=f"How many pairs. By default {_TOP_PAIRS} in a table, and otherwise all.")
    ] = None,
    db: DbOption = DEFAULT_DB,
    format: FormatOption = Format.table,
) -> None:
    """Rank the pairs of patterns that compete, or show one pair."""
    from pdevdb import diagnosis

    if pair and len(pair) != 2:
        raise PdevdbError("A pair is two patterns", "Try: pdevdb rivals LEMMA 1 2")
    with open_study(db) as study:
        if lemma and pair and format is Format.table:
            from pdevdb.diagnosis.pair_page import pair_page

            _print_page(pair_page(study, lemma, *pair))
        elif lemma and pair:
            print_rows(diagnosis.rival_kwics(study, lemma, *pair), format)
        else:
            _print_rivals(diagnosis.rivals(study, lemma), top, format)


@app.command()
def show(
    lemma: Annotated[str, typer.Argument(help="The lemma; `suffer` also finds `suffer.v`.")],
    db: DbOption = DEFAULT_DB,
    format: FormatOption = Format.table,
) -> None:
    """Show one entry with its diagnosis. Formats other than table give a row per pattern."""
    from pdevdb.diagnosis import patterns
    from pdevdb.diagnosis.entry_page import entry_page

    with open_study(db) as study:
        if format is Format.table:
            _print_page(entry_page(study, lemma))
        else:
            print_rows(patterns(study, lemma), format)


@app.command()
def merge(
    lemma: OptionalLemma = None,
    patterns: Annotated[list[str] | None, typer.Argument(metavar="[A B [C...]]", help="The patterns to merge.")] = None,
    db: DbOption = DEFAULT_DB,
    format: FormatOption = Format.table,
) -> None:
    """Preview what a merge would do to agreement, or rank the merges worth making. No data is changed."""
    from pdevdb import diagnosis
    from pdevdb.diagnosis.pair_page import merge_page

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
    lemma: OptionalLemma = None,
    listing: Annotated[
        Literal["verdicts", "uncovered", "unseen", "tags", "thresholds"],
        typer.Option("--list", help="Verdicts, uncovered KWICs, patterns not seen, rates of tags, or thresholds."),
    ] = "verdicts",
    fit: Annotated[float | None, _threshold("A pattern fits a KWIC from this appropriateness up.", 15)] = None,
    min_kwics: Annotated[int | None, _threshold("KWICs that a competing pair must share.", 2)] = None,
    competing_share: Annotated[float | None, _threshold("Their share of those that either fits.", 0.5)] = None,
    cover: Annotated[float | None, _threshold("A KWIC is uncovered under this appropriateness.", 12)] = None,
    uncaptured_share: Annotated[float | None, _threshold("Uncovered share of an uncaptured lemma.", 0.2)] = None,
    min_agreement: Annotated[float | None, _threshold("Annotators disagree under this agreement.", 0.25)] = None,
    ample_agreement: Annotated[float | None, _threshold("They never do from this raw agreement up.", 0.9)] = None,
    min_gain: Annotated[float | None, _threshold("The gain that makes a merge worth making.", 0.1)] = None,
    reset: Annotated[bool, typer.Option("--reset", help="Go back to the first thresholds.")] = False,
    db: DbOption = DEFAULT_DB,
    format: FormatOption = Format.table,
) -> None:
    """Give each lemma's verdicts. Thresholds set here stay in force for every command and the report."""
    options = locals()
    from pdevdb import diagnosis

    thresholds = {
        name: first if reset and options[name] is None else options[name]
        for name, first in diagnosis.THRESHOLDS.items()
    }
    with open_study(db) as study:
        print_rows(diagnosis.diagnose(study, lemma, listing, **thresholds), format)
        if not study.value("SELECT count(*) FROM diagnosis"):
            say("The study has no ratings or tags to diagnose. `pdevdb forecast` works from the dictionary alone.")


@app.command()
def agreement(
    lemma: OptionalLemma = None,
    by: Annotated[
        Literal["study", "lemma", "pair", "annotator", "pattern"] | None,
        typer.Option(
            help="The measures by study, lemma or pair of annotators; bias by annotator; confusions by pattern."
        ),
    ] = None,
    task: Annotated[Literal["rating", "best", "entailment"] | None, typer.Option(help="Only this task.")] = None,
    measure: Annotated[str | None, typer.Option(help="Only this measure, such as alpha_ordinal.")] = None,
    db: DbOption = DEFAULT_DB,
    format: FormatOption = Format.table,
) -> None:
    """Measure how far annotators agree, with 95% intervals."""
    from pdevdb.agreement import agreement

    with open_study(db) as study:
        rows = agreement(study, lemma, by=by, task=task, measure=measure).materialize()
        print_rows(rows, format)
        _explain_agreement(study, rows)


def _print_page(lines: Iterable[str]) -> None:
    print(printable("\n".join(lines)))


def _print_rivals(rows: "Rows", top: int | None, format: Format) -> None:
    rows = rows.materialize()
    n_pairs, top = len(rows), top or (_TOP_PAIRS if format is Format.table else None)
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


def _explain_agreement(study: "Database", rows: "Rows") -> None:
    if not len(rows):
        note = study.value("SELECT note FROM result WHERE stage = 'agreement'")
        say(note or "There is nothing of that kind to compare. `pdevdb agreement` shows the tasks and measures.")
    elif "value" in rows.columns and len(rows.filter("value IS NULL")):
        say("A measure without a value is undefined, because the judgments do not vary. Go by raw_agreement there.")
