"""Rival pairs, ranked, and the KWICs behind each."""

from pdevdb.analysis.diagnosis.stages import refresh_diagnosis
from pdevdb.store import Database, Rows
from pdevdb.store.lookup import find_lemma, find_patterns

# A pair that hangs on missing ratings comes after those that were measured.
RANKING = "competing IS NULL, conditional_rivalry DESC NULLS LAST, mean_rivalry DESC NULLS LAST"
_TIES = "lemma, a.place, b.place"
_PLACES = """
    LEFT JOIN detail.pattern_order AS a ON a.pattern_id = pattern_a
    LEFT JOIN detail.pattern_order AS b ON b.pattern_id = pattern_b
"""

_CONFUSED = """
    SELECT lemma, pattern_a, pattern_b, n_kwics AS n_confused_kwics
    FROM pattern_confusion SEMI JOIN (FROM diagnosis WHERE competing IS NULL) USING (lemma)
    WHERE NOT list_has_any([pattern_a, pattern_b], ['unclassified', 'not_this_verb'])
"""
_FORECAST = """
    SELECT lemma, pattern_a, pattern_b, predicted AS forecast, reasons AS forecast_reasons FROM predicted_rivalry
"""


def rivals(db: Database, lemma: str | None = None) -> Rows:
    """Return pairs of patterns, those that compete hardest first.

    Rated pairs come first. If the study has them, pairs that annotators confuse in unrated lemmas follow, with
    `n_confused_kwics`, and then those known only by a `forecast`.
    """
    lemma = None if lemma is None else find_lemma(db, lemma)
    refresh_diagnosis(db)
    return ranked_pairs(db, lemma)


def ranked_pairs(db: Database, lemma: str | None) -> Rows:
    [(confused, forecast)] = db.execute(
        """
        SELECT
            EXISTS (FROM diagnosis WHERE competing IS NULL AND agreement IS NOT NULL AND lemma = coalesce($1, lemma)),
            EXISTS (FROM predicted_rivalry WHERE lemma = coalesce($1, lemma))
        """,
        lemma,
    ).fetchall()
    wanted = "WHERE lemma = coalesce($1, lemma)"
    pairs = f"FROM (FROM rival_pair {wanted})"
    order = RANKING
    if confused:
        pairs += f" FULL JOIN (FROM ({_CONFUSED}) {wanted}) USING (lemma, pattern_a, pattern_b)"
        order += ", n_confused_kwics DESC NULLS LAST"
    if forecast:
        pairs += f" FULL JOIN (FROM ({_FORECAST}) {wanted}) USING (lemma, pattern_a, pattern_b)"
        order += ", forecast DESC NULLS LAST"
    return db.sql(f"SELECT pair.* FROM ({pairs}) AS pair {_PLACES} ORDER BY {order}, {_TIES}", lemma)


def rival_kwics(db: Database, lemma: str, a: str, b: str) -> Rows:
    """Return the KWICs that either of two patterns fits, those with the highest rivalry first."""
    lemma = find_lemma(db, lemma)
    a, b = find_patterns(db, lemma, (a, b))
    refresh_diagnosis(db)
    return db.sql(
        """
        FROM detail.rival_kwic WHERE lemma = ? AND pattern_a = ? AND pattern_b = ?
        ORDER BY rivalry DESC, natural_key(kwic_id)
        """,
        *(lemma, a, b),
    )
