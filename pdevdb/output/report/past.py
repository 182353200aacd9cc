"""What a lemma's page says of its past: rounds, earlier wordings and revisions."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pdevdb.analysis.rounds.comparison import Comparison, compare_rounds
from pdevdb.facts.wording_notes import wording_notes
from pdevdb.output.report.charts import Record
from pdevdb.store import Database

MAX_REVISIONS = 30

# A query is not repeated, since it may name the user's folders.
_REVISIONS = f"""
    SELECT lemma, revision, made_at, action, why, undone_by, count(*) OVER (PARTITION BY lemma) AS total,
        CASE WHEN action = 'sql' OR summary LIKE '%(sql)%' THEN 'a change by SQL' ELSE summary END AS summary
    FROM (SELECT DISTINCT lemma, revision FROM history WHERE lemma IN ?::VARCHAR[])
    JOIN revision USING (revision)
    QUALIFY row_number() OVER (PARTITION BY lemma ORDER BY revision DESC) <= {MAX_REVISIONS}
    ORDER BY revision DESC
"""
_CHANGED = "SELECT lemma FROM detail.wording UNION SELECT lemma FROM round WHERE NOT is_latest"
_COMPARED = "SELECT lemma FROM detail.round_figure SEMI JOIN (FROM round WHERE NOT is_latest) USING (lemma)"


@dataclass
class Past:
    notes: list[str] = field(default_factory=list)  # On rounds, and on wordings changed since they were judged.
    comparison: Comparison | None = None  # Of the last two rounds.
    revisions: list[Record] = field(default_factory=list)  # The latest first.


def fetch_pasts(db: Database, lemmas: Sequence[str]) -> dict[str, Past]:
    pasts = {lemma: Past() for lemma in lemmas}
    for revision in db.records(_REVISIONS, list(lemmas)):
        pasts[revision["lemma"]].revisions.append(revision)
    for lemma in _among(db, _CHANGED, lemmas):
        pasts[lemma].notes = wording_notes(db, lemma)
    for lemma in _among(db, _COMPARED, lemmas):
        pasts[lemma].comparison = compare_rounds(db, lemma)
    return pasts


def _among(db: Database, query: str, lemmas: Sequence[str]) -> list[str]:
    return db.value(f"SELECT list(DISTINCT lemma) FROM ({query}) WHERE lemma IN ?::VARCHAR[]", list(lemmas)) or []
