"""The stage that scores each model on each rated lemma, and measures the variance between lemmas."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from pdevdb.analysis.distances import DEFAULT_METHOD
from pdevdb.analysis.forecast.model import FEWEST_LEMMAS, held_out
from pdevdb.analysis.forecast.pairs import FREQUENCY_TERMS, KEYS, TERMS, Pairs
from pdevdb.analysis.forecast.shipped import shipped_lemmas, shipped_model
from pdevdb.analysis.forecast.stages import encoder_in_use
from pdevdb.analysis.regression import inference
from pdevdb.analysis.regression.moments import Floats, Moments, centred
from pdevdb.common.lemmas import lemma_key
from pdevdb.store import Database

Ranking = tuple[str, Mapping[str, Any]]  # a model's name, and the columns lemma, pattern_a, pattern_b and predicted

_SCORE = """
    INSERT INTO detail.model_score
    WITH judged AS MATERIALIZED (
        FROM ranking JOIN rival_pair USING (lemma, pattern_a, pattern_b) WHERE predicted IS NOT NULL
    ),
    ranked AS (  -- the lowest rank from below less that from above is linear in the mean rank of a tie
        SELECT model, measure, lemma,
            rank() OVER (part ORDER BY predicted) - rank() OVER (part ORDER BY predicted DESC) AS x,
            rank() OVER (part ORDER BY observed) - rank() OVER (part ORDER BY observed DESC) AS y
        FROM judged UNPIVOT (observed FOR measure IN (mean_rivalry, conditional_rivalry))
        WINDOW part AS (PARTITION BY model, measure, lemma)
    ),
    retrieved AS (
        SELECT *, avg(competing::INT) OVER (PARTITION BY model, lemma ORDER BY predicted DESC) AS precision FROM judged
    )
    SELECT model, measure, lemma, count(*), sum(x * y) / sqrt(greatest(sum(x * x), 1) * sum(y * y))
    FROM ranked GROUP BY model, measure, lemma HAVING count(*) > 2 AND max(y) > 0
    UNION ALL
    SELECT model, 'competing', lemma, count(*), stable_mean(CASE WHEN competing THEN precision END)
    FROM retrieved GROUP BY model, lemma HAVING bool_or(competing) AND NOT bool_and(competing)
"""


def compute(db: Database, *, left_out: list[str]) -> str:
    db.execute("""
        CREATE OR REPLACE TEMP TABLE ranking AS
        SELECT method || ' distance' AS model, lemma, pattern_a, pattern_b, -round(distance, 9) AS predicted
        FROM pattern_distance
    """)
    rated = db.arrays(
        """
        SELECT lemma, pattern_a, pattern_b, n_kwics::DOUBLE AS n_kwics, mean_rivalry, distance, entailment
        FROM pair_rivalry LEFT JOIN (FROM pattern_distance WHERE method = ?) USING (lemma, pattern_a, pattern_b)
        LEFT JOIN detail.pair_entailment USING (lemma, pattern_a, pattern_b) ORDER BY ALL
        """,
        DEFAULT_METHOD,
    )
    for model, columns in (*_linear_models(rated), *_forecasts(db)):
        db.insert("ranking", {"model": [model] * len(columns["lemma"]), **columns})
    db.execute(_SCORE)
    db.execute("DROP TABLE temp.ranking")
    for response, source in (("rivalry", "rivalry"), ("mean_rivalry", "pair_rivalry")):
        _store_variance(db, response, source)
    if len(set(rated["lemma"])) < FEWEST_LEMMAS:
        left_out = [*left_out, f"Fitted models are left out: they take {FEWEST_LEMMAS} rated lemmas."]
    if not db.value("SELECT count(*) FROM detail.model_score"):
        why = "that takes a dictionary, and a lemma of three patterns or more whose pairs differ in rivalry"
        left_out = [*left_out, f"Nothing could be scored: {why}."]
    return "\n".join(left_out)


def _linear_models(rated: dict[str, Any]) -> Iterator[Ranking]:
    """The paper's two models. Finiteness, opacity and a lemma's own term are the same for all its pairs."""
    columns = {name: rated[name] for name in ("distance", "entailment") if not np.isnan(rated[name]).all()}
    lemmas, index = np.unique(rated["lemma"], return_inverse=True)
    moments = Moments.from_rows(lemmas, index, columns, rated["mean_rivalry"], rated["n_kwics"])
    if not columns or len(moments.lemmas) < FEWEST_LEMMAS:
        return
    own, within = moments.products, centred(moments.products)
    for model, others in (("base", centred(own.sum(axis=0) - own)), ("lemma", within.sum(axis=0) - within)):
        slopes = np.full((len(lemmas), len(columns)), np.nan)
        slopes[np.isin(lemmas, moments.lemmas)] = (np.linalg.pinv(others[:, 1:-1, 1:-1]) @ others[:, 1:-1, -1:])[..., 0]
        predicted = (np.column_stack(list(columns.values())).round(9) * slopes[index]).sum(axis=1)
        yield f"{model} model", {key: rated[key] for key in KEYS} | {"predicted": predicted}


def _forecasts(db: Database) -> Iterator[Ranking]:
    if not db.value("SELECT count(*) FROM detail.forecast_predictor"):
        return
    pairs = Pairs.read(db)

    def ranking(model: str, predicted: Floats) -> Ranking:
        return model, {name: column[pairs.rated] for name, column in (pairs.keys | {"predicted": predicted}).items()}

    if shipped := shipped_model(encoder_in_use(db)):
        seen = np.isin([*map(lemma_key, pairs.lemmas)], [*map(lemma_key, shipped_lemmas())])
        yield ranking("forecast, shipped", np.where(seen[pairs.lemma_index], np.nan, shipped.predict(pairs.terms)))
    if len(pairs.rated_lemmas) >= FEWEST_LEMMAS:
        yield ranking("frequency", predict_unseen(pairs, FREQUENCY_TERMS))
        yield ranking("forecast", predict_unseen(pairs))
        if db.value("SELECT count(kwic_overlap) FROM detail.forecast_predictor"):
            yield ranking("forecast, dictionary alone", predict_unseen(Pairs.read(db, with_kwics=False)))


def predict_unseen(pairs: Pairs, terms: Sequence[str] = TERMS) -> Floats:
    predicted = np.full(len(pairs.observed), np.nan)
    for rows, model in held_out(pairs, terms):
        predicted[rows] = model.predict(pairs.terms[rows])
    return predicted


def _store_variance(db: Database, response: str, source: str) -> None:
    lemmas = db.arrays(f"""
        SELECT count(*)::DOUBLE AS n, stable_sum({response}) AS total, stable_sum({response} * {response}) AS squares
        FROM {source} GROUP BY lemma ORDER BY lemma
    """)
    own = np.array([lemmas["n"], lemmas["total"], lemmas["squares"], lemmas["total"] ** 2 / lemmas["n"]])

    def between(n: Floats, total: Floats, squares: Floats, explained: Floats) -> Floats:
        with np.errstate(all="ignore"):
            spread = squares - total**2 / n
            return np.where(spread > inference.TOLERANCE * squares, (explained - total**2 / n) / spread, np.nan)

    count, whole = own.shape[1], own.sum(axis=1, keepdims=True)
    share = between(*whole) if count > 1 else np.full(1, np.nan)
    error = inference.jackknife_error(between(*whole - own)) if count >= inference.FEWEST_LEMMAS else share * np.nan
    low, high = np.clip(inference.interval(share, error, count - 1), 0, 1)
    db.insert(
        "detail.lemma_variance", {"response": [response], "n_lemmas": [count], "share": share, "low": low, "high": high}
    )
