"""Whom to trust: each annotator's quality, what a disagreement is due to, and how groups and models compare."""

from pdevdb.analysis.agreement import STUDY_AGREEMENT
from pdevdb.analysis.consensus import CONSENSUS
from pdevdb.analysis.diagnosis import DIAGNOSIS
from pdevdb.analysis.included import NAMED_JUDGMENTS
from pdevdb.facts.integrity import JUDGMENT_CHECK
from pdevdb.store import Database, Stage, refresh

# Nobody is flagged on fewer shared KWICs.
FEWEST_TO_FLAG = 10
# Agreement within this of 0 is little better than chance.
NEAR_CHANCE = 0.1


def _compute_quality(db: Database) -> None:
    from pdevdb.analysis.annotators.quality import compute

    compute(db)


def _compute_causes(db: Database) -> None:
    if db.value("SELECT bool_or(disagree) FROM diagnosis"):
        from pdevdb.analysis.annotators.causes import compute

        compute(db)


def _compute_groups(db: Database) -> None:
    from pdevdb.analysis.annotators.groups import compute

    compute(db)


QUALITY = Stage(
    "annotator quality",
    compute=_compute_quality,
    reads=NAMED_JUDGMENTS,
    writes=("annotator_quality", "detail.agreement_without_flagged"),
    needs=(JUDGMENT_CHECK,),
)
# An annotator's record in other lemmas bears on this, so it stands apart from the diagnosis, which is by lemma.
CAUSES = Stage(
    "causes of disagreement",
    compute=_compute_causes,
    reads=(*NAMED_JUDGMENTS, "annotator_quality", "diagnosis", "detail.threshold", "agreement[lemma is not null]"),
    writes=("detail.disagreement_cause",),
    needs=(DIAGNOSIS, QUALITY),
)
GROUPS = Stage(
    "annotator groups",
    compute=_compute_groups,
    reads=("rating", "best_pattern", "entailment", "annotator", "detail.held_out_prediction"),
    writes=("detail.group_agreement",),
    needs=(JUDGMENT_CHECK,),
)


def refresh_groups(db: Database) -> None:
    with db.atomic():
        db.retire_outdated()  # A classifier that is out of date is not scored.
        refresh(db, GROUPS)


def refresh_annotators(db: Database) -> None:
    """Make current all that the findings say about annotators, and any consensus that was made before."""
    with db.atomic():
        refresh(db, STUDY_AGREEMENT)
        refresh(db, CAUSES)
        if CONSENSUS.name in db.results():
            refresh(db, CONSENSUS)
        if GROUPS.name in db.results() or db.value("SELECT count(annotator_group) FROM annotator"):
            refresh_groups(db)
