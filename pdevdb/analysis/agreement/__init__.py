"""How far annotators agree: on ratings, on best patterns and on entailment."""

from typing import NamedTuple, get_args

from pdevdb.analysis.included import JUDGMENTS
from pdevdb.common.choices import Level, Task, check_choice
from pdevdb.common.errors import PdevdbError
from pdevdb.facts.integrity import JUDGMENT_CHECK
from pdevdb.store import Database, Rows, Stage, refresh
from pdevdb.store.lookup import find_lemma


def _compute_lemmas(db: Database) -> None:
    from pdevdb.analysis.agreement.compute import compute_lemmas

    compute_lemmas(db)


def _compute_study(db: Database) -> str | None:
    from pdevdb.analysis.agreement.compute import compute_study

    return compute_study(db)


AGREEMENT = Stage(
    "agreement",
    compute=_compute_lemmas,
    reads=JUDGMENTS,
    writes=("agreement[lemma is not null]",),
    needs=(JUDGMENT_CHECK,),
    by_lemma=True,
)
STUDY_AGREEMENT = Stage(
    "study agreement",
    compute=_compute_study,
    reads=JUDGMENTS,
    writes=("agreement[lemma is null]", "annotator_agreement"),
    needs=(AGREEMENT,),
)


class Headline(NamedTuple):
    """The one measure to quote for a task."""

    subject: str
    measure: str
    name: str


HEADLINES = {
    "rating": Headline("ratings", "alpha_ordinal", "ordinal alpha"),
    "best": Headline("best patterns", "corrected_agreement", "corrected agreement"),
    "entailment": Headline("entailment", "alpha_interval", "interval alpha"),
}

_TASK = f"list_position({list(get_args(Task))}, task)"
_PAIR = "natural_key(annotator_a), natural_key(annotator_b)"
_MEASURE = "(SELECT place FROM detail.agreement_measure AS m WHERE m.measure = listed.measure)"
# For each level: its rows, what can narrow them, and their order.
_LEVELS: dict[Level, tuple[str, set[str], str]] = {
    "study": ("agreement WHERE lemma IS NULL", {"task", "measure"}, f"{_TASK}, {_MEASURE}"),
    "lemma": ("agreement WHERE lemma IS NOT NULL", {"lemma", "task", "measure"}, f"{_TASK}, lemma, {_MEASURE}"),
    "pair": ("annotator_agreement", {"task", "measure"}, f"{_TASK}, {_PAIR}, {_MEASURE}"),
    "annotator": ("annotator_bias", {"task"}, f"{_TASK}, natural_key(annotator)"),
    "pattern": ("pattern_confusion", {"lemma"}, "n_confusions DESC, lemma, pattern_a, pattern_b"),
}


def agreement(
    db: Database,
    lemma: str | None = None,
    *,
    by: Level | None = None,
    task: Task | None = None,
    measure: str | None = None,
) -> Rows:
    """Agreement in the study, by lemma or by pair of annotators; each annotator's bias; or the patterns confused."""
    by = by or ("study" if lemma is None else "lemma")
    check_choice("level", by, _LEVELS)
    check_choice("task", task, get_args(Task))
    check_choice("measure", measure, db.value("SELECT list(measure ORDER BY place) FROM detail.agreement_measure"))
    rows, can_narrow, order = _LEVELS[by]
    given = {"lemma": None if lemma is None else find_lemma(db, lemma), "task": task, "measure": measure}
    wanted = {name: value for name, value in given.items() if value is not None}
    if unusable := sorted(wanted.keys() - can_narrow):
        raise PdevdbError(f"The rows of --by {by} cannot be narrowed to one {unusable[0]}", "Leave one of the two out.")
    refresh(db, AGREEMENT if by == "lemma" else STUDY_AGREEMENT)
    conditions = " AND ".join(f"{name} = ?" for name in wanted) or "true"
    return db.sql(f"FROM (FROM {rows}) AS listed WHERE {conditions} ORDER BY {order}", *wanted.values())
