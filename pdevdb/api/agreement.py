"""How far annotators agree, and whom to trust."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple, get_args

from pdevdb.analysis.agreement import AGREEMENT, STUDY_AGREEMENT
from pdevdb.analysis.annotators import QUALITY, refresh_groups
from pdevdb.analysis.annotators.findings import flag_notes, unjudged_notes
from pdevdb.api.answer import Answer
from pdevdb.common.choices import MODEL_GROUP, Level, Task, check_choice
from pdevdb.common.errors import PdevdbError
from pdevdb.common.wording import command_line, listed
from pdevdb.facts.annotators import set_group
from pdevdb.output.pages.briefs import named_rows
from pdevdb.store import Database, Rows, refresh
from pdevdb.store.lookup import find_lemma
from pdevdb.store.results import note_of


class _Listing(NamedTuple):
    source: str
    narrowed_by: set[str]
    order: str


_TASK = f"list_position({list(get_args(Task))}, task)"
_PAIR = "natural_key(annotator_a), natural_key(annotator_b)"
_MEASURE = "(SELECT place FROM detail.agreement_measure AS m WHERE m.measure = listed.measure)"
_ANNOTATORS = """(
    SELECT task, annotator, rank, agreement, agreement_low, agreement_high, flag, n_items, mean, bias, low, high
    FROM annotator_bias LEFT JOIN annotator_quality USING (task, annotator)
)"""
_LISTINGS: dict[Level, _Listing] = {
    "study": _Listing("agreement WHERE lemma IS NULL", {"task", "measure"}, f"{_TASK}, {_MEASURE}"),
    "lemma": _Listing("agreement WHERE lemma IS NOT NULL", {"lemma", "task", "measure"}, f"{_TASK}, lemma, {_MEASURE}"),
    "pair": _Listing("annotator_agreement", {"task", "measure"}, f"{_TASK}, {_PAIR}, {_MEASURE}"),
    "annotator": _Listing(_ANNOTATORS, {"task"}, f"{_TASK}, rank, natural_key(annotator)"),
    "group": _Listing("detail.group_agreement", {"task"}, f"{_TASK}, kind, natural_key(name), against"),
    "pattern": _Listing("pattern_confusion", {"lemma"}, "n_confusions DESC, lemma, pattern_a, pattern_b"),
}

_NOTHING = "There is nothing of that kind to compare. `pdevdb agreement` shows the tasks and measures."
_UNDEFINED = "A measure without a value is undefined, because the judgments do not vary. Go by raw_agreement there."
_UNNAMED = (
    "Raters without names count in alpha, Fleiss' kappa and raw agreement. Spearman, Cohen's kappa, pairs, bias and "
    "each annotator's quality need to know who judged what, and are not computed for them."
)
_ANNOTATOR_COLUMNS = "Agreement is with the rest: 0 is chance and 1 is perfect. The last low and high belong to bias."


def agreement(
    db: Database,
    lemma: str | None = None,
    *,
    by: Level | None = None,
    task: Task | None = None,
    measure: str | None = None,
) -> Answer:
    """Agreement in the study, or by lemma, pair, annotator or group of annotators; or the patterns confused."""
    by = by or ("study" if lemma is None else "lemma")
    check_choice("level", by, _LISTINGS)
    check_choice("task", task, get_args(Task))
    check_choice("measure", measure, db.value("SELECT list(measure ORDER BY place) FROM detail.agreement_measure"))
    listing = _LISTINGS[by]
    given = {"lemma": None if lemma is None else find_lemma(db, lemma), "task": task, "measure": measure}
    wanted = {name: value for name, value in given.items() if value is not None}
    unusable = sorted(wanted.keys() - listing.narrowed_by)
    if unusable:
        raise PdevdbError(f"The rows of --by {by} cannot be narrowed to one {unusable[0]}", "Leave one of the two out.")

    _refresh(db, by)
    conditions = " AND ".join(f"{name} = ?" for name in wanted) or "true"
    query = f"FROM (FROM {listing.source}) AS listed WHERE {conditions} ORDER BY {listing.order}"
    rows = db.sql(query, *wanted.values()).materialize()
    return Answer(rows, _notes(db, by, rows), brief=partial(named_rows, db, rows) if by == "pattern" else None)


def assign(db: Database, group: str | None, *annotators: str, why: str | None = None) -> Answer:
    """Put annotators in a group, such as experts, crowd or model; or in `none`. The rows are all who are in one."""
    set_group(db, group, annotators, why=why)
    grouped = "SELECT annotator, annotator_group FROM annotator WHERE annotator_group IS NOT NULL"
    rows = db.sql(f"{grouped} ORDER BY annotator_group, natural_key(annotator)")
    command = command_line(db.path, "agreement", "--by", "group")
    return Answer(rows, [f"Only the group {MODEL_GROUP} is left out of the results. `{command}` compares the groups."])


def _refresh(db: Database, by: Level) -> None:
    with db.atomic():
        if by == "group":
            refresh_groups(db)
            return
        refresh(db, AGREEMENT if by in ("lemma", "pattern") else STUDY_AGREEMENT)
        if by == "annotator":
            refresh(db, QUALITY)


def _notes(db: Database, by: Level, rows: Rows) -> list[str]:
    if by == "group":
        return _group_notes(db, rows)
    notes = [_UNNAMED] if by != "pattern" and db.value("SELECT bool_or(anonymous) FROM annotator") else []
    if not len(rows):
        is_unjudged = not db.value("SELECT count(*) FROM agreement")
        notes += ["Agreement needs two annotators who judged the same items."] if is_unjudged else []
        notes = notes or [_NOTHING]
    elif by == "annotator":
        notes += [_ANNOTATOR_COLUMNS, *flag_notes(db), *unjudged_notes(db)]
    elif by != "pattern":
        notes += [_UNDEFINED] if len(rows.filter("value IS NULL")) else []
        notes += filter(None, [note_of(db, STUDY_AGREEMENT)])
    models = _names(db, f"annotator_group = '{MODEL_GROUP}' AND NOT excluded")
    if models:
        command = command_line(db.path, "agreement", "--by", "group")
        notes.append(f"Models are left out: {listed(models, 6)}. `{command}` scores them against the people.")
    return notes


def _group_notes(db: Database, rows: Rows) -> list[str]:
    if len(rows):
        return ["0 is chance and 1 is perfect. For a model, one_person is what a person reaches on the same items."]
    if _names(db, "annotator_group IS NOT NULL"):
        return ["No group or model shares an item of that kind with anyone that it could be set against."]
    command = command_line(db.path, "assign", "GROUP", "ANNOTATOR...")
    return [f"No annotator is in a group. Put some in one, such as experts, crowd or model: `{command}`."]


def _names(db: Database, condition: str) -> Sequence[str]:
    return db.value(f"SELECT list(annotator ORDER BY natural_key(annotator)) FROM annotator WHERE {condition}") or []
