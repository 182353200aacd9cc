"""The stages of a forecast, and the choice of its encoder."""

from pathlib import Path
from typing import Any, get_args

from pdevdb.analysis.included import RATINGS
from pdevdb.analysis.lines.stages import ENCODED, MEANING_SOURCES, anchored, refresh_meanings
from pdevdb.common.choices import ForecastModel, check_choice
from pdevdb.common.errors import PdevdbError
from pdevdb.facts.integrity import JUDGMENT_CHECK, SLOTS
from pdevdb.store import Database, Rows, Stage, last_settings, refresh
from pdevdb.store.language import is_english
from pdevdb.store.lookup import find_lemma

NO_ENCODER = "none"
TERM_TABLES = ("detail.forecast_predictor", "detail.forecast_overlap", ENCODED)


def _compute_predictors(db: Database, **settings: Any) -> None:
    from pdevdb.analysis.forecast.predictors import compute

    compute(db, **settings)


def _compute_overlaps(db: Database, **settings: Any) -> None:
    from pdevdb.analysis.forecast.overlaps import compute

    compute(db, **settings)


def _compute_forecast(db: Database, **settings: Any) -> str | None:
    from pdevdb.analysis.forecast.predict import compute

    return compute(db, **settings)


PREDICTORS = Stage(
    "forecast predictors",
    compute=_compute_predictors,
    reads=("pattern", "pattern_example", "wordnet_sense", "slot", "slot_label", "study(language)", ENCODED),
    writes=("detail.forecast_predictor",),
    needs=(SLOTS,),
    defaults={"encoder": "", "encoded": False},
)
# It stands apart because it encodes KWICs, which takes long and is of no use to grouping.
OVERLAPS = Stage(
    "forecast overlaps",
    compute=_compute_overlaps,
    reads=(*MEANING_SOURCES, "kwic", ENCODED),
    writes=("detail.forecast_overlap",),
    defaults={"encoded": False},
)
FORECAST = Stage(
    "forecast",
    compute=_compute_forecast,
    reads=(*TERM_TABLES, "pattern(lemma, pattern_id)", *RATINGS),
    writes=("predicted_rivalry", "detail.forecast_weight"),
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
    """Fill predicted_rivalry for every pair of patterns, and return the pairs, the highest forecast first."""
    check_choice("model", model, get_args(ForecastModel))
    lemma = lemma and find_lemma(db, lemma)
    with db.atomic():
        refresh_terms(db, encoder)
        refresh(db, FORECAST, model=model)
    return db.sql(
        """
        SELECT lemma, pattern_a, pattern_b, predicted, reasons FROM predicted_rivalry
        WHERE lemma = coalesce(?, lemma) ORDER BY predicted DESC, lemma, pattern_a, pattern_b
        """,
        lemma,
    )


def refresh_terms(db: Database, encoder: str | None = None) -> None:
    """Make current all that a forecast is made from."""
    if not db.value("SELECT count(*) FROM detail.pattern_meaning"):
        raise PdevdbError(
            "A forecast needs an entry of two patterns or more, with definitions or implicatures", "Load a dictionary."
        )
    with db.atomic():
        refresh_predictors(db, encoder)
        refresh(db, OVERLAPS, encoded=last_settings(db, PREDICTORS)["encoded"])


def refresh_predictors(db: Database, encoder: str | None = None) -> None:
    """Use the encoder named, or the one named last, or else the default wherever it can serve."""
    from pdevdb.text.encoder import encoder_installed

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
                raise PdevdbError(error.cause, f"{error.remedy} `--encoder none` needs no model.") from None
        refresh(db, PREDICTORS, encoder=encoder, encoded=encoded)


def encoder_in_use(db: Database) -> str:
    """Return the encoder behind forecast_predictor, or NO_ENCODER."""
    from pdevdb.analysis.lines.meanings import encoder_name

    return encoder_name(db) if last_settings(db, PREDICTORS)["encoded"] else NO_ENCODER


def how_compared(encoder: str) -> str:
    """Return a sentence that names the encoder, or the lack of one."""
    if encoder == NO_ENCODER:
        return "Meanings are compared by shared words; an encoder does better (the extra `encoder`)."
    return f"Meanings are compared by the encoder {Path(encoder).name}."


def identity_in_use(db: Database) -> str:
    """Return the identity of the vectors behind forecast_predictor, or NO_ENCODER."""
    from pdevdb.analysis.lines.meanings import encoder_identity

    return encoder_identity(db) if last_settings(db, PREDICTORS)["encoded"] else NO_ENCODER
