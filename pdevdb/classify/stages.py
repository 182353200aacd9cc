"""The classifier's stored results, and which model a command runs."""

from typing import Any, get_args

from pdevdb.analysis.lines.stages import anchored
from pdevdb.common.choices import MINDIFF, MINSCORE, ClassifierModel, check_choice
from pdevdb.common.errors import PdevdbError
from pdevdb.facts.integrity import JUDGMENT_CHECK
from pdevdb.store import Database, Stage, last_settings

_TAGGED = ("kwic(lemma, kwic_id, text, target_start, target_end)", "best_pattern", "annotator(annotator, excluded)")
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


ASSOCIATIONS = Stage(
    "associations", compute=_compute_associations, reads=("detail.triple",), writes=("detail.association",)
)
THESAURUS = Stage(
    "thesaurus",
    compute=_compute_thesaurus,
    reads=(*_TAGGED, "detail.association", "detail.line_parse"),
    writes=("detail.thesaurus",),
    needs=(ASSOCIATIONS,),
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
    needs=(JUDGMENT_CHECK,),
    defaults={"model": "lexical", **_SETTINGS},
)
# Only the paper's system reads line_parse, so its digest is a setting: `sketch` need not outdate other scores.
EVALUATION = Stage(
    "evaluation",
    compute=_compute_evaluation,
    reads=_SOURCES,
    writes=("detail.test_prediction",),
    needs=(JUDGMENT_CHECK,),
    defaults={"models": [], "seeds": 5, "parses": "", **_SETTINGS},
)


def default_model(encoder: str | None) -> str:
    from pdevdb.text.encoder import encoder_installed

    return "encoder" if encoder or encoder_installed() else "lexical"


def model_settings(db: Database, models: list[str], encoder: str | None) -> dict[str, str]:
    """The encoder to use: the one named, or else the one that was last trained with, or else the default."""
    from pdevdb.text.encoder import SMALL_ENCODER, Encoder

    for model in models:
        check_choice("model", model, get_args(ClassifierModel))
    if "encoder" not in models:
        if encoder:
            raise PdevdbError("Only the model `encoder` uses an encoder", "Leave out --encoder or --model.")
        return {"encoder": "", "encoder_digest": ""}
    name = anchored(encoder or last_settings(db, CLASSIFIER).get("encoder") or SMALL_ENCODER)
    return {"encoder": name, "encoder_digest": Encoder(name).identity}


def describe_model(db: Database, model: str, encoder: str) -> str:
    from pdevdb.text.encoder import encoder_installed

    if model == "encoder":
        return f"encoder ({encoder} with lexical features)"
    if model == "lexical":
        better = "" if encoder_installed() else '; pip install ".[encoder]" in the clone adds a better one'
        return f"lexical (the words around the verb{better})"
    if db.value("SELECT count(*) FROM detail.triple"):
        return "paper (a vote of collocates, through the thesaurus)"
    return "paper (a vote of collocates, with no thesaurus: `pdevdb classify corpus FILE` builds one)"
