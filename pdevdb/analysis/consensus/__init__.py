"""Each KWIC's likeliest pattern, from a model of the annotators."""

from pdevdb.analysis.included import LEFT_OUT, UNNAMED
from pdevdb.facts.integrity import JUDGMENT_CHECK
from pdevdb.store import Database, Stage


def _compute(db: Database) -> None:
    from pdevdb.analysis.consensus.compute import compute

    compute(db)


# It is no by-lemma stage, since what an annotator did in one lemma tells how far to trust them in another.
CONSENSUS = Stage(
    "consensus",
    compute=_compute,
    reads=(
        *("best_pattern", "rating", "study(scale_min)", "adjudication(lemma, kwic_id, pattern_id)"),
        *(*LEFT_OUT, UNNAMED),
    ),
    writes=("consensus",),
    needs=(JUDGMENT_CHECK,),
)
