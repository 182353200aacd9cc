"""The stages of a forecast, and the choice of its encoder."""

import json
from pathlib import Path
from typing import Any, Literal, TypeAlias, get_args

from pdevdb.errors import PdevdbError
from pdevdb.integrity import RATING_CHECK
from pdevdb.lookup import find_lemma
from pdevdb.nlp.stages import FEATURES, MEANING_VECTORS
from pdevdb.store import Database, Rows, Stage, refresh

ModelChoice: TypeAlias = Literal["auto", "fitted", "shipped"]

NO_ENCODER = "none"
RATINGS = ("rating", "annotator(annotator, excluded)", "study(scale_min, scale_max)")

PREDICTORS = Stage(
    "forecast predictors",
    compute="pdevdb.forecast.predictors:compute",
    reads=("pattern", "wordnet_sense", "slot", "slot_label", "kwic"),
    writes=("forecast_predictor",),
    defaults={"encoder": "", "encoded": False},
)
FORECAST = Stage(
    "forecast",
    compute="pdevdb.forecast.predict:compute",
    reads=("forecast_predictor", *RATINGS),
    writes=("predicted_rivalry", "forecast_weight"),
    needs=(RATING_CHECK,),
    defaults={"model": "auto"},
)


def forecast(
    db: Database,
    lemma: str | None = None,
    *,
    model: ModelChoice | None = None,
    encoder: str | None = None,
    limit: int | None = None,
) -> Rows:
    """Fill predicted_rivalry for every pair of patterns, and give the pairs, the highest forecast first."""
    if model not in (None, *get_args(ModelChoice)):
        raise PdevdbError(f"There is no model {model!r}", "Choose auto, fitted or shipped.")
    lemma = lemma and find_lemma(db, lemma)
    with db.atomic():
        refresh_predictors(db, encoder)
        refresh(db, FORECAST, model=model)
    return db.sql(
        """
        SELECT lemma, pattern_a, pattern_b, predicted, reasons FROM predicted_rivalry
        WHERE coalesce(lemma = ?, true) ORDER BY predicted DESC, lemma, pattern_a, pattern_b LIMIT ?
        """,
        *(lemma, limit),
    )


def features(db: Database, *, parser: str | None = None) -> Rows:
    """Fill automatic_feature, and give each KWIC's finiteness and opacity, marked where a parser gave them."""
    refresh(db, FEATURES, parser=parser and _anchored(parser))
    return db.sql("FROM kwic_predictor ORDER BY lemma, natural_key(kwic_id)")


def refresh_predictors(db: Database, encoder: str | None = None) -> None:
    """Use the encoder named, or the one named last, or else the default wherever it can serve."""
    from pdevdb.nlp.encoder import encoder_installed

    if not db.value("SELECT count(*) FROM pattern_meaning"):
        raise PdevdbError(
            "A forecast needs an entry of two patterns or more, with definitions or implicatures", "Load a dictionary."
        )
    encoder = _settings(db).get("encoder", "") if encoder is None else _anchored(encoder)
    default_serves = encoder_installed() and db.value("SELECT language = 'en' FROM study")
    encoded = encoder != NO_ENCODER and bool(encoder or default_serves)
    with db.atomic():
        if encoded:
            try:
                refresh(db, MEANING_VECTORS, encoder=encoder)
            except PdevdbError as error:
                raise PdevdbError(error.cause, f"{error.remedy} `forecast --encoder none` needs no model.") from None
        refresh(db, PREDICTORS, encoder=encoder, encoded=encoded)


def encoder_in_use(db: Database) -> str:
    """The encoder behind forecast_predictor, or NO_ENCODER."""
    return db.value("SELECT encoder FROM meaning_vector LIMIT 1") if _settings(db)["encoded"] else NO_ENCODER


def _anchored(model: str) -> str:
    """A model's name, or its folder in a form that later commands can find from anywhere."""
    return str(Path(model).absolute()) if model and model != NO_ENCODER and Path(model).is_dir() else model


def _settings(db: Database) -> Any:
    return json.loads(db.value("SELECT settings FROM result WHERE stage = ?", PREDICTORS.name) or "{}")
