"""How far annotators agree: on ratings, on best patterns and on entailment."""

from typing import NamedTuple

from pdevdb.analysis.included import NAMED_JUDGMENTS
from pdevdb.facts.integrity import JUDGMENT_CHECK
from pdevdb.store import Database, Stage


def _compute_lemmas(db: Database) -> None:
    from pdevdb.analysis.agreement.compute import compute_lemmas

    compute_lemmas(db)


def _compute_study(db: Database) -> str | None:
    from pdevdb.analysis.agreement.compute import compute_study

    return compute_study(db)


AGREEMENT = Stage(
    "agreement",
    compute=_compute_lemmas,
    reads=NAMED_JUDGMENTS,
    writes=("agreement[lemma is not null]",),
    needs=(JUDGMENT_CHECK,),
    by_lemma=True,
)
STUDY_AGREEMENT = Stage(
    "study agreement",
    compute=_compute_study,
    reads=NAMED_JUDGMENTS,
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
