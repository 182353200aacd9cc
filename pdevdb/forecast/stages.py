"""The stages of a forecast, and the choice of its encoder."""

from typing import get_args

from pdevdb.choices import ForecastModel, check_choice
from pdevdb.errors import PdevdbError
from pdevdb.integrity import JUDGMENT_CHECK, SLOTS
from pdevdb.language import is_english
from pdevdb.lookup import find_lemma
from pdevdb.nlp.stages import anchored, folder_stamp, refresh_meanings
from pdevdb.rated import RATINGS
from pdevdb.store import Database, Rows, Stage, last_settings, refresh

NO_ENCODER = "none"

PREDICTORS = Stage(
    "forecast predictors",
    compute="pdevdb.forecast.predictors:compute",
    reads=("pattern", "wordnet_sense", "slot", "slot_label", "kwic", "study(language)"),
    writes=("forecast_predictor",),
    needs=(SLOTS,),
    defaults={"encoder": "", "stamp": "", "encoded": False},
)
FORECAST = Stage(
    "forecast",
    compute="pdevdb.forecast.predict:compute",
    reads=("forecast_predictor", *RATINGS),
    writes=("predicted_rivalry", "forecast_weight"),
    needs=(JUDGMENT_CHECK,),
    defaults={"model": "auto"},
)


def forecast(
    db: Database,
    lemma: str | None = None,
    *,
    model: ForecastModel | None = None,
    encoder: str | None = None,
) -> Rows:
    """Fill predicted_rivalry for every pair of patterns, and give the pairs, the highest forecast first."""
    check_choice("model", model, get_args(ForecastModel))
    lemma = lemma and find_lemma(db, lemma)
    with db.atomic():
        refresh_predictors(db, encoder)
        refresh(db, FORECAST, model=model)
    return db.sql(
        """
        SELECT lemma, pattern_a, pattern_b, predicted, reasons FROM predicted_rivalry
        WHERE coalesce(lemma = ?, true) ORDER BY predicted DESC, lemma, pattern_a, pattern_b
        """,
        lemma,
    )


def refresh_predictors(db: Database, encoder: str | None = None) -> None:
    """Use the encoder named, or the one named last, or else the default wherever it can serve."""
    from pdevdb.nlp.encoder import encoder_installed

    if not db.value("SELECT count(*) FROM pattern_meaning"):
        raise PdevdbError(
            "A forecast needs an entry of two patterns or more, with definitions or implicatures", "Load a dictionary."
        )
    if encoder is None:
        encoder = last_settings(db, PREDICTORS).get("encoder", "")
    elif encoder != NO_ENCODER:
        encoder = anchored(encoder)
    default_serves = encoder_installed() and is_english(db)
    encoded = encoder != NO_ENCODER and bool(encoder or default_serves)
    with db.atomic():
        if encoded:
            try:
                refresh_meanings(db, encoder)
            except PdevdbError as error:
                raise PdevdbError(error.cause, f"{error.remedy} `forecast --encoder none` needs no model.") from None
        refresh(db, PREDICTORS, encoder=encoder, stamp=folder_stamp(encoder) if encoded else None, encoded=encoded)


def encoder_in_use(db: Database) -> str:
    """The encoder behind forecast_predictor, or NO_ENCODER."""
    from pdevdb.nlp.meanings import encoder_name

    return encoder_name(db) if last_settings(db, PREDICTORS)["encoded"] else NO_ENCODER
