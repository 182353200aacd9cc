"""Each KWIC's likeliest pattern."""

from functools import partial

from pdevdb.analysis.consensus import CONSENSUS
from pdevdb.api.answer import Answer
from pdevdb.common.wording import counted, listed
from pdevdb.output.pages.briefs import named_rows
from pdevdb.store import Database, refresh
from pdevdb.store.lookup import find_lemma

_SURE = 0.8
_MOST_NAMED = 6


def consensus(db: Database, lemma: str | None = None) -> Answer:
    """Each KWIC's likeliest pattern and its probability, from a model of the annotators. The least sure come first."""
    lemma = None if lemma is None else find_lemma(db, lemma)
    refresh(db, CONSENSUS)
    listing = "FROM consensus WHERE lemma = coalesce($1, lemma)"
    order = "probability, basis = 'adjudication', lemma, natural_key(kwic_id)"
    rows = db.sql(f"{listing} ORDER BY {order}", lemma)
    return Answer(rows, _notes(db, listing, lemma), brief=partial(named_rows, db, rows))


def _notes(db: Database, listing: str, lemma: str | None) -> list[str]:
    [(n_kwics, n_measured, n_unsure, n_decided, unmeasured, from_ratings)] = db.execute(
        f"""
        SELECT count(*), count(probability), count(*) FILTER (probability < {_SURE}),
            count(*) FILTER (basis = 'adjudication'),
            list(DISTINCT lemma ORDER BY lemma) FILTER (probability IS NULL),
            list(DISTINCT lemma ORDER BY lemma) FILTER (basis = 'ratings')
        {listing}
        """,
        lemma,
    ).fetchall()
    if not n_kwics:
        return [
            "A consensus needs people's tags, best-pattern choices or ratings of every pattern, and there are none."
        ]
    notes = []
    if n_measured:
        decided = f", and {n_decided:,} adjudicated" if n_decided else ""
        notes.append(f"Of {counted(n_measured, 'KWIC')}: {n_unsure:,} with a probability under {_SURE}{decided}.")
    if n_unsure:
        notes.append("`pdevdb sheet YOUR_ID --adjudicate` writes a workbook of the disputed lines, for you to decide.")
    if unmeasured:
        notes.append(
            f"No two annotators judged the same KWIC of {listed(unmeasured, _MOST_NAMED)}, "
            "so those tags stand as given, with no probability."
        )
    if from_ratings:
        notes.append(
            f"Nobody chose best patterns for {listed(from_ratings, _MOST_NAMED)}, "
            "so the patterns that each annotator rated highest stand in."
        )
    if db.value("SELECT bool_or(anonymous) FROM annotator"):
        notes.append("Raters without names cannot be told apart, so they are all trusted alike.")
    return notes
