"""The stage that forecasts each pair's rivalry and gives the reasons."""

from functools import cache
from pathlib import Path

import numpy as np

from pdevdb.analysis.forecast.arrays import Floats
from pdevdb.analysis.forecast.model import FEWEST_LEMMAS, Model, fit, held_out
from pdevdb.analysis.forecast.pairs import REASONS, TERMS, Pairs
from pdevdb.analysis.forecast.shipped import CREDIT, shipped_model
from pdevdb.analysis.forecast.stages import NO_ENCODER, encoder_in_use, identity_in_use
from pdevdb.common.choices import ForecastModel
from pdevdb.common.errors import PdevdbError
from pdevdb.store import Database
from pdevdb.text.encoder import SMALL_ENCODER

_MOST_REASONS = 4  # two can be traits of the entry, which leaves two for the pair
_LEAST_SHARE = 0.2  # of the strongest effect; a smaller one is not worth a reader's attention


def compute(db: Database, *, model: ForecastModel) -> str:
    pairs, encoder = Pairs.read(db), encoder_in_use(db)
    n_rated = len(pairs.rated_lemmas)
    fitted = model == "fitted" or (model == "auto" and n_rated >= FEWEST_LEMMAS)
    general = _fitted(pairs) if fitted else _shipped(encoder, identity_in_use(db))
    predicted, effects = general.predict(pairs.terms), general.effects(pairs.terms)
    for rows, unseeing in held_out(pairs) if fitted else ():
        predicted[rows], effects[rows] = unseeing.predict(pairs.terms[rows]), unseeing.effects(pairs.terms[rows])
    db.insert("predicted_rivalry", {**pairs.keys, "predicted": predicted, "reasons": reasons(effects)})
    db.insert("detail.forecast_weight", {"term": TERMS, "weight": general.weights})

    if fitted:
        source = f"a model fitted to this study's {n_rated} rated lemmas, each forecast without its own ratings"
    else:
        source = f"the shipped model, fitted to {CREDIT}"
    if encoder == NO_ENCODER:
        meanings = "shared words; an encoder does better (the extra `encoder`, and --encoder outside English)"
    else:
        meanings = f"the encoder {Path(encoder).name}"
    few = (
        f" Fitting to your own ratings takes {FEWEST_LEMMAS} rated entries of the dictionary."
        if 0 < n_rated < FEWEST_LEMMAS
        else ""
    )
    return f"These are forecasts, not ratings. They come from {source}. Meanings are compared by {meanings}.{few}"


def reasons(effects: Floats) -> list[str]:
    """For each pair, the terms that move its forecast most, in words."""
    strongest = np.argsort(-np.abs(effects), axis=1, kind="stable")[:, :_MOST_REASONS]
    sizes = np.take_along_axis(effects, strongest, axis=1)
    signed = (strongest + 1) * np.sign(sizes).astype(int) * (np.abs(sizes) >= _LEAST_SHARE * np.abs(sizes[:, :1]))
    return [_in_words(*terms) for terms in signed.tolist()]


@cache
def _in_words(*signed: int) -> str:
    raising = ", ".join(REASONS[TERMS[term - 1]][0] for term in signed if term > 0)
    lowering = ", ".join(REASONS[TERMS[-term - 1]][1] for term in signed if term < 0)
    parts = [f"{label}: {words}" for label, words in (("up", raising), ("down", lowering)) if words]
    return "; ".join(parts) or "nothing sets it apart"


def _fitted(pairs: Pairs) -> Model:
    if len(pairs.rated_lemmas) < FEWEST_LEMMAS:
        raise PdevdbError(
            f"Fitting a forecast takes {FEWEST_LEMMAS} rated lemmas, and this study has {len(pairs.rated_lemmas)}",
            "Load more ratings, or use --model shipped.",
        )
    return fit(pairs)


def _shipped(encoder: str, identity: str) -> Model:
    model = shipped_model(identity)
    if model:
        return model
    raise PdevdbError(
        f"The shipped model has no weights for the encoder {encoder}",
        f"Load ratings of {FEWEST_LEMMAS} lemmas to fit to, or use --encoder {SMALL_ENCODER} or none.",
    )
