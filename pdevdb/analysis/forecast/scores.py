"""The stage that scores each model on each rated lemma."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from statsmodels.regression.linear_model import WLS

from pdevdb.analysis.distances import DEFAULT_METHOD
from pdevdb.analysis.forecast.arrays import Floats, entry_mean, folds_of
from pdevdb.analysis.forecast.model import FEWEST_LEMMAS, held_out
from pdevdb.analysis.forecast.pairs import FREQUENCY_TERMS, KEYS, TERMS, Pairs
from pdevdb.analysis.forecast.shipped import shipped_lemmas, shipped_model
from pdevdb.analysis.forecast.stages import identity_in_use
from pdevdb.analysis.forecast.variance import store_variance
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
    """Fill model_score and lemma_variance, and return a line for each thing that was left out."""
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
    store_variance(db)
    if len(set(rated["lemma"])) < FEWEST_LEMMAS:
        left_out = [*left_out, f"Fitted models are left out: they take {FEWEST_LEMMAS} rated lemmas."]
    if not db.value("SELECT count(*) FROM detail.model_score"):
        why = "that takes a dictionary, and a lemma of three patterns or more whose pairs differ in rivalry"
        left_out = [*left_out, f"Nothing could be scored: {why}."]
    return "\n".join(left_out)


def _linear_models(rated: dict[str, Any]) -> Iterator[Ranking]:
    """Yield the paper's two models. Finiteness, opacity and a lemma's own term are the same for all its pairs."""
    names = [name for name in ("distance", "entailment") if not np.isnan(rated[name]).all()]
    complete = np.isfinite([rated[name] for name in names]).all(axis=0)
    if not names or len(set(rated["lemma"][complete])) < FEWEST_LEMMAS:
        return
    rated = {name: column[complete] for name, column in rated.items()}
    _, entry = np.unique(rated["lemma"], return_inverse=True)
    weights, folds = rated["n_kwics"], folds_of(entry)
    terms = np.column_stack([rated[name] for name in names]).round(9)
    # Taking off each lemma's means gives the same slopes as a term for each lemma.
    within = np.column_stack([term - entry_mean(term, entry, weights) for term in terms.T]).round(12)
    for model, design in (("base", terms), ("lemma", within)):
        design = np.column_stack([np.ones(len(design)), design])
        predicted = np.empty(len(design))
        for fold in np.unique(folds):
            seen = folds != fold
            fitted = WLS(rated["mean_rivalry"][seen], design[seen], weights[seen], hasconst=True).fit()
            predicted[~seen] = (terms[~seen] * fitted.params[1:]).sum(axis=1)
        yield f"{model} model", {key: rated[key] for key in KEYS} | {"predicted": predicted}


def _forecasts(db: Database) -> Iterator[Ranking]:
    """Yield the shipped forecast, the fitted one, and the baseline that knows only frequency."""
    if not db.value("SELECT count(*) FROM detail.forecast_overlap"):
        return
    pairs = Pairs.read(db)

    def ranking(model: str, predicted: Floats) -> Ranking:
        columns = pairs.keys | {"predicted": predicted}
        return model, {name: column[pairs.rated] for name, column in columns.items()}

    shipped = shipped_model(identity_in_use(db))
    if shipped:
        fitted_to = {lemma_key(lemma) for lemma in shipped_lemmas()}
        seen = np.array([lemma_key(lemma) in fitted_to for lemma in pairs.lemmas])
        yield ranking("forecast, shipped", np.where(seen[pairs.lemma_index], np.nan, shipped.predict(pairs.terms)))
    if len(pairs.rated_lemmas) >= FEWEST_LEMMAS:
        yield ranking("frequency", predict_unseen(pairs, FREQUENCY_TERMS))
        yield ranking("forecast", predict_unseen(pairs))
        if db.value("SELECT count(kwic_overlap) FROM detail.forecast_overlap"):
            yield ranking("forecast, dictionary alone", predict_unseen(Pairs.read(db, with_kwics=False)))


def predict_unseen(pairs: Pairs, terms: Sequence[str] = TERMS) -> Floats:
    """Return each rated lemma's forecasts from a model of the others."""
    predicted = np.full(len(pairs.observed), np.nan)
    for rows, model in held_out(pairs, terms):
        predicted[rows] = model.predict(pairs.terms[rows])
    return predicted
