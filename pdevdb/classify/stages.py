"""The classifier's stored results."""

from typing import Any

from pdevdb.analysis.consensus import CONSENSUS
from pdevdb.analysis.included import LEFT_OUT
from pdevdb.common.choices import MINDIFF, MINSCORE
from pdevdb.store import Database, Stage

_TAGGED = (
    "kwic(lemma, kwic_id, text, target_start, target_end)",
    "best_pattern(lemma, kwic_id, annotator, pattern_id)",
    "adjudication(lemma, kwic_id, pattern_id)",
    # A lemma that one person tagged has no such rows, so it stands when the consensus changes.
    "consensus(lemma, kwic_id, pattern_id, probability)[runner_up is not null]",
    *LEFT_OUT,
)
_DICTIONARY = (
    "pattern(lemma, pattern_id, definition, implicature)",
    "pattern_example",
    "wordnet_sense(lemma, pattern_id, synonyms)",
    "study(language)",
)
_SOURCES = (*_TAGGED, *_DICTIONARY, "detail.triple")


def _compute_associations(db: Database, **settings: Any) -> None:
    from pdevdb.classify.voting import compute_associations

    compute_associations(db, **settings)


def _compute_thesaurus(db: Database, **settings: Any) -> None:
    from pdevdb.classify.voting import compute_thesaurus

    compute_thesaurus(db, **settings)


def _compute_classifier(db: Database, **settings: Any) -> str | None:
    from pdevdb.classify.training import compute

    return compute(db, **settings)


def _compute_evaluation(db: Database, **settings: Any) -> str | None:
    from pdevdb.classify.evaluation import compute

    return compute(db, **settings)


def _compute_predictions(db: Database, **settings: Any) -> str | None:
    from pdevdb.classify.untagged import compute

    return compute(db, **settings)


ASSOCIATIONS = Stage(
    "associations", compute=_compute_associations, reads=("detail.triple",), writes=("detail.association",)
)
THESAURUS = Stage(
    "thesaurus",
    compute=_compute_thesaurus,
    reads=(*_TAGGED, "detail.association", "detail.line_parse"),
    writes=("detail.thesaurus",),
    needs=(ASSOCIATIONS, CONSENSUS),
)
# `encoder` is "" unless a model uses one. Its digest is a setting so that new weights in a folder count as a change.
_SETTINGS = {"encoder": "", "encoder_digest": "", "minscore": MINSCORE, "mindiff": MINDIFF}
CLASSIFIER = Stage(
    "classifier",
    compute=_compute_classifier,
    reads=_SOURCES,
    writes=(
        "detail.classifier_lemma",
        "detail.classifier_pattern",
        "detail.classifier_feature",
        "detail.held_out_prediction",
    ),
    needs=(CONSENSUS,),
    defaults={"model": "lexical", **_SETTINGS},
    by_lemma=True,
)
# It has rows only for the lemmas that were asked for, so `suggestions.predict_untagged` runs it, and not `refresh`.
PREDICTIONS = Stage(
    "predictions",
    compute=_compute_predictions,
    reads=(*_TAGGED, *_DICTIONARY),
    writes=("detail.predicted_tag", "detail.estimated_share"),
    needs=(CONSENSUS,),
    defaults={"lemmas": [], "encoder": ""},
    by_lemma=True,
)
# Only the paper's system reads line_parse, so its digest is a setting: `sketch` need not outdate other scores.
EVALUATION = Stage(
    "evaluation",
    compute=_compute_evaluation,
    reads=_SOURCES,
    writes=("detail.test_prediction",),
    needs=(CONSENSUS,),
    defaults={"models": [], "seeds": 5, "parses": "", **_SETTINGS},
)
