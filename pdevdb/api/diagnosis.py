"""Verdicts, rivals, entries and merges, with their explanations."""

from collections.abc import Sequence
from functools import partial
from typing import get_args

from pdevdb.analysis import diagnosis
from pdevdb.analysis.annotators import CAUSES
from pdevdb.analysis.annotators.findings import cause_notes
from pdevdb.analysis.diagnosis.listings import entry_rows, verdicts_by_lemma
from pdevdb.analysis.diagnosis.names import names_by_lemma
from pdevdb.analysis.diagnosis.phrases import best_of, merge_command
from pdevdb.analysis.diagnosis.stages import refresh_diagnosis
from pdevdb.analysis.diagnosis.starting import start_note
from pdevdb.analysis.diagnosis.summary import gap_notes, label_questions
from pdevdb.analysis.distances import refresh_distances
from pdevdb.api.answer import Answer
from pdevdb.common.choices import THRESHOLDS, DiagnosisRows, check_choice
from pdevdb.common.errors import PdevdbError
from pdevdb.common.wording import command_line
from pdevdb.facts.wording_notes import carried_over_note
from pdevdb.output.pages.briefs import brief_merges, brief_rivals, named_lines, named_rows
from pdevdb.output.pages.entry import entry_page
from pdevdb.output.pages.pair import MOST_KWICS, merge_page, pair_page
from pdevdb.store import Database, quote_text, refresh
from pdevdb.store.lookup import find_lemma, find_patterns

_MOST_COMMANDS = 20
_PREVIEW = "`pdevdb merge LEMMA A B` previews any merge."
_PLAN = (
    "All the annotators, new ones too, are to judge all the KWICs. The chance is that the verdict is then likely or "
    "clear, one way or the other. It is not known where one person judged alone. `{}` asks for them."
)
_RIVALRY = (
    "Rivalry on a KWIC is the lower appropriateness of two patterns, from 3 to 21. "
    "Conditional is its mean over the KWICs that either fits; both and only count the KWICs fitted."
)


def diagnose(
    db: Database,
    /,
    lemma: str | None = None,
    *,
    show: DiagnosisRows = "verdicts",
    reset: bool = False,
    **thresholds: float | None,
) -> Answer:
    """Return the verdicts, or another listing. Thresholds that are given stay in force until `reset`."""
    given: dict[str, float | None] = {name: value for name, value in thresholds.items() if value is not None}
    lemma = _found(db, lemma)
    check_choice("listing", show, get_args(DiagnosisRows))
    refresh_diagnosis(db, **({**THRESHOLDS, **given} if reset else given))
    notes = _caveats(db, lemma)
    unsettled = "SELECT lemma FROM verdict WHERE certainty = 'tentative' UNION FROM detail.unconfirmed_lemma"
    has_tentative = db.value(f"SELECT 1 FROM ({unsettled}) WHERE lemma = coalesce(?, lemma)", lemma)
    if not db.value("SELECT count(*) FROM diagnosis WHERE lemma = coalesce(?, lemma)", lemma):
        notes.append(f"{lemma or 'The study'} has no ratings or tags to diagnose. {start_note(db, lemma)}")
    elif show == "plan":
        settling = command_line(db.path, "sheet", "--settle")
        notes.append(_PLAN.format(settling) if has_tentative else "No verdict is tentative.")
    elif show == "verdicts" and has_tentative:
        planning = command_line(db.path, "diagnose", "--show", "plan")
        notes.append(f"`{planning}` says what would settle the tentative or open verdicts.")
    if show == "verdicts" and _find_causes(db, lemma):
        notes += cause_notes(db, lemma)
    if show in ("plan", "uncovered", "unseen"):  # Elsewhere the rows say it.
        notes += gap_notes(db, lemma)
    rows = diagnosis.diagnose(db, lemma, show=show)
    briefs = {"uncovered": partial(named_lines, db, rows), "unseen": partial(named_rows, db, rows)}
    return Answer(rows, notes, brief=briefs.get(show))


def rivals(db: Database, lemma: str | None = None, *, top: int | None = None) -> Answer:
    """Return pairs of patterns, those that compete hardest first.

    Rated pairs come first. If the study has them, pairs that annotators confuse in unrated lemmas follow, with
    `n_confused_kwics`, and then those known only by a `forecast`.
    """
    _check_top(top)
    pairs = diagnosis.rivals(db, lemma)
    n_pairs = len(pairs)
    lemma = _found(db, lemma)
    notes = gap_notes(db, lemma) + _caveats(db, lemma)
    if not n_pairs:
        notes.append(f"No two patterns were rated on the same KWIC. {start_note(db, lemma)}")
        return Answer(pairs, notes, page=list)
    pairs = pairs.limit(top or n_pairs).materialize()
    if top and n_pairs > top:
        notes.append(f"These are the first {top} of {n_pairs:,} pairs; --top gives more.")
    if len(pairs.filter("mean_rivalry IS NOT NULL")):
        notes.append(_RIVALRY)
    notes.append("`pdevdb rivals LEMMA A B` shows one pair's definitions and KWICs.")
    if "forecast" in pairs.columns:
        notes.append("The column forecast is predicted mean rivalry, not a measurement.")
    return Answer(pairs, notes, brief=partial(brief_rivals, db, pairs))


def rival_kwics(db: Database, lemma: str, a: str, b: str, *, top: int | None = None) -> Answer:
    """Return the KWICs that either of two patterns fits, those with the highest rivalry first."""
    _check_top(top)
    lemma = find_lemma(db, lemma)
    a, b = find_patterns(db, lemma, (a, b))
    with db.atomic():
        refresh_diagnosis(db)
        if db.value("SELECT count(DISTINCT pattern_id) > 1 FROM slot WHERE lemma = ?", lemma):
            refresh_distances(db)
    notes = gap_notes(db, lemma) + _caveats(db, lemma)
    rows = diagnosis.rival_kwics(db, lemma, a, b)
    return Answer(rows.limit(top) if top else rows, notes, partial(pair_page, db, lemma, a, b, top or MOST_KWICS))


def patterns(db: Database, lemma: str) -> Answer:
    """Return one entry: each pattern with its use in the sample, and the lemma's verdicts."""
    lemma = find_lemma(db, lemma)
    # Distances rest on the whole dictionary, so the page shows them only while they are current.
    with db.atomic():
        refresh_diagnosis(db)
        _find_causes(db, lemma)
    verdicts = verdicts_by_lemma(db, [lemma])
    entry = entry_rows(db, lemma)
    joined = quote_text("; ".join(each.verdict for each in verdicts[lemma]))
    rows = entry.select(f"* EXCLUDE (sense_rank), nullif({joined}, '') AS verdicts")
    return Answer(rows, _caveats(db, lemma), partial(entry_page, db, lemma, entry, verdicts))


def merge(db: Database, lemma: str | None = None, patterns: Sequence[str] = ()) -> Answer:
    """Return what merging the patterns would do to agreement or, without patterns, the merges tried, best first."""
    rows = diagnosis.merge(db, lemma, patterns).materialize()
    merges = rows.to_dicts()
    lemma = _found(db, lemma)
    notes = gap_notes(db, lemma) + _caveats(db, lemma)
    if lemma and patterns:
        return Answer(rows, notes, partial(merge_page, db, merges[0]))
    if not merges:
        return Answer(rows, [f"{_why_none(db, lemma)} {_PREVIEW}", *notes], page=list)
    notes.append(f"The figures are chance-corrected agreement. {_PREVIEW}")
    if len(merges) > 1:
        notes.append(best_of(len(merges)))
    if any(merge["basis"] == "ratings" for merge in merges):
        notes.append("Where no two annotators chose best patterns, their highest ratings stand in.")
    if any(merge["low"] is not None and not merge["covers_annotators"] for merge in merges):
        notes.append("With two annotators, or unnamed ones, an interval covers only the choice of KWICs.")
    first = merges[:_MOST_COMMANDS]
    names = names_by_lemma(db, [merge["lemma"] for merge in first])
    commands = [merge_command(db.path, merge, names[merge["lemma"]]) for merge in first]
    notes += [f"To make one: `{command}`" for command in commands if command]
    return Answer(rows, notes, brief=partial(brief_merges, db, rows))


def _why_none(db: Database, lemma: str | None) -> str:
    """Return why no merge was tried, without taking what was not measured for no problem."""
    [(n_lemmas, n_cleared, n_compared)] = db.execute(
        """
        SELECT count(*), count(competing), count(*) FILTER (competing IS NULL AND agreement IS NOT NULL)
        FROM diagnosis WHERE lemma = coalesce(?, lemma)
        """,
        lemma,
    ).fetchall()
    if n_lemmas and n_cleared == n_lemmas:
        return "No rated patterns compete."
    unknown = "Whether patterns compete is not known"
    if n_cleared:
        unknown += f" in {n_lemmas - n_cleared:,} of {n_lemmas:,} lemmas"
    if n_compared:
        return f"{unknown}, and no pair is often confused where two annotators tagged the same KWICs."
    return f"{unknown}: that takes ratings side by side, or two annotators' tags of the same KWICs."


def _find_causes(db: Database, lemma: str | None) -> bool:
    """Say whether annotators disagree on the lemma, or on any. If they do, make current what that is due to."""
    disagree = db.value("SELECT bool_or(disagree) FROM diagnosis WHERE lemma = coalesce(?, lemma)", lemma)
    if disagree:
        refresh(db, CAUSES)
    return bool(disagree)


def _check_top(top: int | None) -> None:
    if top is not None and top < 1:
        raise PdevdbError(f"top cannot be {top}", "Give a whole number from 1 up.")


def _found(db: Database, lemma: str | None) -> str | None:
    return None if lemma is None else find_lemma(db, lemma)


def _caveats(db: Database, lemma: str | None) -> list[str]:
    """Return the open questions about labels, and what says that judgments were given on an older wording."""
    return label_questions(db, lemma) + carried_over_note(db, lemma)
