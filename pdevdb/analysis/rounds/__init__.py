"""A lemma's rounds side by side: did the revision help?"""

from pdevdb.analysis.diagnosis.stages import THRESHOLD
from pdevdb.analysis.included import LEFT_OUT
from pdevdb.facts.integrity import JUDGMENT_CHECK
from pdevdb.store import Database, Stage, refresh


def _compute_rounds(db: Database) -> None:
    from pdevdb.analysis.rounds.compute import compute

    compute(db)


ROUNDS = Stage(
    "rounds",
    compute=_compute_rounds,
    reads=(
        *("round", "rating", "best_pattern", "detail.given_rating", "detail.given_best_pattern"),
        *("lemma", "pattern(lemma, pattern_id, definition, implicature)", "detail.wording", "detail.label_meaning"),
        *LEFT_OUT,
        "annotator(annotator)[anonymous=true]",
        "study(scale_min, scale_max)",
        "detail.threshold",
    ),
    writes=("detail.round_figure", "detail.round_rival"),
    needs=(JUDGMENT_CHECK, THRESHOLD),
    by_lemma=True,
)


def refresh_rounds(db: Database) -> None:
    """Make the figures of every round current, if any lemma has more than one."""
    if db.value("SELECT count(*) FROM round WHERE NOT is_latest"):
        refresh(db, ROUNDS)
