"""The stages of grouping."""

from typing import Any

from pdevdb.analysis.diagnosis import DIAGNOSIS
from pdevdb.analysis.forecast.stages import refresh_predictors
from pdevdb.analysis.included import LEFT_OUT
from pdevdb.analysis.lines.stages import ENCODED
from pdevdb.common.errors import PdevdbError
from pdevdb.store import Database, Stage, refresh

_DICTIONARY = ("pattern", "wordnet_sense", "slot", "slot_label")
_TAGS = ("best_pattern", "adjudication", *LEFT_OUT)


def _compute_candidates(db: Database) -> str:
    from pdevdb.analysis.grouping.candidates import compute

    return compute(db)


def _compute_groups(db: Database, **settings: Any) -> str:
    from pdevdb.analysis.grouping.groups import compute

    return compute(db, **settings)


CANDIDATES = Stage(
    "merge candidates",
    compute=_compute_candidates,
    reads=(
        *("detail.forecast_predictor", ENCODED, *_DICTIONARY, *_TAGS),
        *("rival_pair", "detail.held_out_prediction", "consensus[probability is not null]"),
    ),
    writes=("merge_candidate",),
    needs=(DIAGNOSIS,),
)
GROUPS = Stage(
    "groups",
    compute=_compute_groups,
    reads=(
        *("merge_candidate", "rival_pair", "merge_gain", "detail.panel", "detail.kept_apart"),
        *("kwic(lemma, kwic_id)", *_DICTIONARY, *_TAGS),
    ),
    writes=("pattern_group", "detail.worklist"),
    needs=(CANDIDATES,),
    defaults={"threshold": None},
)


def check_groupable(db: Database, threshold: float | None) -> None:
    """Refuse what cannot be grouped, before anything slow begins."""
    if threshold is not None and not 0 < threshold <= 1:
        raise PdevdbError(
            f"--threshold cannot be {threshold:g}", "Give a probability above 0 and up to 1, such as 0.5."
        )
    if not db.value("SELECT count(*) > count(DISTINCT lemma) FROM pattern"):
        raise PdevdbError("There is nothing to group: no entry has two patterns", "Load a dictionary.")


def refresh_groups(db: Database, *, threshold: float | None = None, encoder: str | None = None) -> None:
    """Make the probabilities, the groups and the worklist current. A choice of None keeps the last one."""
    with db.atomic():
        refresh_predictors(db, encoder)
        refresh(db, GROUPS, threshold=threshold)
