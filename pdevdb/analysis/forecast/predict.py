"""The stage that forecasts each pair's rivalry and gives the reasons."""

from pdevdb.analysis.forecast.model import FEWEST_LEMMAS, Model, fit, held_out
from pdevdb.analysis.forecast.pairs import TERMS, Pairs
from pdevdb.analysis.forecast.reasons import reasons
from pdevdb.analysis.forecast.shipped import CREDIT, shipped_model
from pdevdb.analysis.forecast.stages import encoder_in_use, how_compared, identity_in_use
from pdevdb.common.choices import ForecastModel
from pdevdb.common.errors import PdevdbError
from pdevdb.store import Database
from pdevdb.text.hub import SMALL_ENCODER

_ROUNDING = 1e-3  # of the shipped figures


def compute(db: Database, *, model: ForecastModel) -> str:
    """Fill predicted_rivalry and forecast_weight, and return what the user should know of them."""
    pairs = Pairs.read(db)
    n_rated = len(pairs.rated_lemmas)
    is_fitted = model == "fitted" or (model == "auto" and n_rated >= FEWEST_LEMMAS)
    general = _fitted(pairs) if is_fitted else _shipped(db)
    predicted = general.predict(pairs.terms)
    effects = general.effects(pairs.terms)
    for rows, unseeing in held_out(pairs) if is_fitted else ():
        predicted[rows] = unseeing.predict(pairs.terms[rows])
        effects[rows] = unseeing.effects(pairs.terms[rows])
    forecasts = {"predicted": predicted, "reasons": reasons(TERMS, effects, general.weights)}
    db.insert("predicted_rivalry", pairs.keys | forecasts)
    db.insert("detail.forecast_weight", {"term": TERMS, "weight": general.weights})

    if is_fitted:
        source = f"a model fitted to this study's {n_rated} rated lemmas, each forecast without its own ratings"
    else:
        source = f"the shipped model, fitted to {CREDIT}"
    sentences = ["These are forecasts, not ratings.", f"They come from {source}.", how_compared(encoder_in_use(db))]
    smallness = TERMS.index("small_entry")
    if pairs.terms[:, smallness].max() > general.ceilings[smallness] + _ROUNDING:
        sentences.append("An entry that is smaller than any rated one gets the level of the smallest, as a guess.")
    if 0 < n_rated < FEWEST_LEMMAS:
        sentences.append(f"Fitting to your own ratings takes {FEWEST_LEMMAS} rated entries of the dictionary.")
    return " ".join(sentences)


def _fitted(pairs: Pairs) -> Model:
    if len(pairs.rated_lemmas) < FEWEST_LEMMAS:
        raise PdevdbError(
            f"Fitting a forecast takes {FEWEST_LEMMAS} rated lemmas, and this study has {len(pairs.rated_lemmas)}",
            "Load more ratings, or use --model shipped.",
        )
    return fit(pairs)


def _shipped(db: Database) -> Model:
    model = shipped_model(identity_in_use(db))
    if model:
        return model
    raise PdevdbError(
        f"The shipped model has no weights for the encoder {encoder_in_use(db)}",
        f"Use --encoder {SMALL_ENCODER} or none, or load ratings of {FEWEST_LEMMAS} lemmas and use --model fitted.",
    )
