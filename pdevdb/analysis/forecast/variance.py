"""How much of the variance in rivalry lies between lemmas, beyond what the choice of KWICs puts there."""

import numpy as np
from scipy.special import stdtrit

from pdevdb.analysis.forecast.arrays import Floats
from pdevdb.store import Database

_FEWEST_LEMMAS = 5  # for an interval
_TOLERANCE = 1e-11  # Below this share of the sum of squares, a spread is rounding error.
_SOURCES = {"rivalry": "rivalry", "mean_rivalry": "pair_rivalry"}

# A lemma's pairs share their patterns' ratings, so only its KWICs tell how far its mean is moved by chance.
_CHANCE = """
    CREATE OR REPLACE TEMP TABLE lemma_chance AS
    SELECT lemma, round(var_samp(mean) / count(*), 12) AS chance
    FROM (SELECT lemma, kwic_id, stable_mean(rivalry) AS mean FROM rivalry GROUP BY ALL)
    GROUP BY lemma HAVING count(*) > 1
"""


def store_variance(db: Database) -> None:
    """Fill detail.lemma_variance."""
    db.execute(_CHANCE)
    for response, source in _SOURCES.items():
        sums = _lemma_sums(db, response, source)
        share, low, high = np.clip(_share_with_interval(sums), 0, 1)[:, None]
        row = {"response": [response], "n_lemmas": [sums.shape[1]]}
        db.insert("detail.lemma_variance", row | {"share": share, "low": low, "high": high})
    db.execute("DROP TABLE temp.lemma_chance")


def _lemma_sums(db: Database, response: str, source: str) -> Floats:
    """Return a column for each lemma. Sums of columns give the share for any set of lemmas."""
    lemmas = db.arrays(f"""
        SELECT count(*)::DOUBLE AS n, stable_sum({response}) AS total,
            stable_sum({response} * {response}) AS squares, chance
        FROM {source} JOIN lemma_chance USING (lemma) GROUP BY lemma, chance ORDER BY lemma
    """)
    n, total, squares, chance = lemmas.values()
    return np.array([n, total, squares, total**2 / n, n * chance, n**2 * chance])


def _share_with_interval(sums: Floats) -> list[float]:
    n_lemmas = sums.shape[1]
    if n_lemmas < 2:
        return [np.nan] * 3
    whole = sums.sum(axis=1, keepdims=True)
    share = _share(whole).item()
    if n_lemmas < _FEWEST_LEMMAS:
        return [share, np.nan, np.nan]
    jackknife_error = np.sqrt((n_lemmas - 1) * _share(whole - sums).var())
    reach = stdtrit(n_lemmas - 1, 0.975) * jackknife_error
    return [share, share - reach, share + reach]


def _share(sums: Floats) -> Floats:
    n, total, squares, lemma_squares, chance, weighted_chance = sums
    spread = squares - total**2 / n
    between = lemma_squares - total**2 / n
    by_chance = chance - weighted_chance / n
    with np.errstate(all="ignore"):
        return np.where(spread > _TOLERANCE * squares, (between - by_chance) / spread, np.nan)
