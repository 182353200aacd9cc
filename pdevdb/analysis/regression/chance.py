"""How much of the variance the lemmas would explain by chance alone."""

import math

from scipy.special import fdtrc

from pdevdb.store import Database

_COST = """
    WITH by_lemma AS (
        SELECT count(*) AS n_kwics, sum(n) AS n_rows,
            sum(squares) AS of_rows, sum(total * total / n) AS of_kwics, sum(total) ** 2 / sum(n) AS of_lemma
        FROM ({kwics}) GROUP BY lemma
    )
    SELECT count(*), sum(n_kwics), sum(n_rows), sum(of_kwics - of_lemma), sum(of_rows - of_lemma) FROM by_lemma
"""


def lemma_cost(db: Database, kwics: str) -> float:
    """Return how many degrees of freedom a lemma costs in an adjusted R², or NaN if no lemma has two KWICs.

    It is 1 for independent rows. The rows of one KWIC are alike, so a lemma's mean strays further by chance, and the
    cost is the mean square between its KWICs over the variance of its rows. `kwics` is a query with a row for each
    KWIC: its `lemma`, its number of rows `n`, their `total`, and the sum of their `squares`.
    """
    [(n_lemmas, n_kwics, n_rows, between_kwics, within_lemmas)] = db.execute(_COST.format(kwics=kwics)).fetchall()
    if not n_lemmas or n_kwics == n_lemmas:
        return math.nan
    mean_square = max(between_kwics, 0) / (n_kwics - n_lemmas)
    variance = (within_lemmas + n_lemmas * mean_square) / n_rows
    if variance < 1e-9:
        return 1
    return round(float(mean_square / variance), 6)  # or the order of summing would show


def lemma_p_value(db: Database, kwics: str) -> float | None:
    """Return the F test of whether lemmas differ by more than the KWICs within them do. `kwics` is as above."""
    query = f"""
        WITH line AS (SELECT lemma, total / n AS mean FROM ({kwics})),
        by_lemma AS (SELECT count(*) AS n, var_pop(mean) * count(*) AS within FROM line GROUP BY lemma)
        SELECT count(*), sum(n), sum(within), (SELECT var_pop(mean) * count(*) FROM line) FROM by_lemma
    """
    [(n_lemmas, n_kwics, within, total)] = db.execute(query).fetchall()
    if n_lemmas < 2 or n_kwics == n_lemmas or within < 1e-9:
        return None
    degrees = n_lemmas - 1, n_kwics - n_lemmas
    ratio = (max(total - within, 0) / degrees[0]) / (within / degrees[1])
    return round(float(fdtrc(*degrees, ratio)), 6)
