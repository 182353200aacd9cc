"""The KWICs that a lemma's page shows, with their judgments, comments and decisions."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from pdevdb.output.pages.comments import comments_on
from pdevdb.output.report.charts import Record
from pdevdb.store import Database

MAX_KWICS = 200
MAX_ANNOTATORS = 16  # On one KWIC. A crowd would not fit the window, nor the file.

# A lemma with too many KWICs shows in turn some of each pattern's, of the uncovered, and of those with a note.
_KWICS = f"""
    WITH noted AS (
        SELECT lemma, kwic_id, true AS has_note FROM detail.rater_comment WHERE lemma IN $1
        UNION
        SELECT lemma, kwic_id, true FROM adjudication WHERE lemma IN $1
    ),
    tagged AS (
        SELECT lemma, kwic_id, min(pattern_id) AS tag FROM detail.included_best_pattern WHERE lemma IN $1 GROUP BY ALL
    ),
    turns AS (
        SELECT lemma, kwic_id, uncovered IS TRUE AS uncovered, hash(kwic_id) AS lot, row_number() OVER (
            PARTITION BY lemma, has_note, uncovered, CASE WHEN NOT uncovered THEN coalesce(nearest_pattern, tag) END
            ORDER BY lot
        ) AS turn
        FROM (FROM detail.kwic_coverage WHERE lemma IN $1)
        FULL JOIN noted USING (lemma, kwic_id)
        LEFT JOIN tagged USING (lemma, kwic_id)
    )
    SELECT lemma, kwic_id, uncovered, coalesce(text, ''), coalesce(target_start, 0), coalesce(target_end, 0)
    FROM turns LEFT JOIN kwic USING (lemma, kwic_id)
    QUALIFY row_number() OVER (PARTITION BY lemma ORDER BY turn, lot) <= {MAX_KWICS}
    ORDER BY natural_key(kwic_id)
"""
_SHOWN = "SEMI JOIN (SELECT unnest($1::VARCHAR[]) AS lemma, unnest($2::VARCHAR[]) AS kwic_id) USING (lemma, kwic_id)"
# One more than is shown, which tells that there are more.
_FIRST_ANNOTATORS = (
    f"QUALIFY dense_rank() OVER (PARTITION BY lemma, kwic_id ORDER BY annotator) <= {MAX_ANNOTATORS + 1}"
)
# Rounded down, so that no value seems to reach a threshold that it misses.
_VALUE = "floor(appropriateness * 100 + 1e-9) / 100"


@dataclass
class Kwic:
    id: str
    left: str
    target: str  # Empty if its place is unknown; the whole line is then `right`.
    right: str
    uncovered: bool
    values: dict[str, float] = field(default_factory=dict)  # Appropriateness, by pattern.
    scores: dict[str, dict[str, float]] = field(default_factory=dict)  # By annotator, then pattern.
    best: dict[str, list[str]] = field(default_factory=dict)  # By annotator.
    comments: Sequence[str] = ()
    decision: Record | None = None  # Its row of adjudication.

    @cached_property
    def favourites(self) -> tuple[list[str], int]:
        """The patterns that were chosen most often as the best, and by how many each."""
        votes = Counter(pattern for patterns in self.best.values() for pattern in patterns)
        most = max(votes.values(), default=0)
        return sorted(pattern for pattern, count in votes.items() if count == most), most

    def judgments(self, pattern_ids: Sequence[str]) -> Record:
        """Return what the window on this KWIC shows, in lists that follow the order of `pattern_ids`."""

        def aligned(by_pattern: dict[str, float]) -> list[float | None]:
            return [by_pattern.get(pattern_id) for pattern_id in pattern_ids] if by_pattern else []

        names = sorted(self.scores.keys() | self.best.keys())
        annotators = [
            [name, aligned(self.scores.get(name, {})), self.best.get(name, [])] for name in names[:MAX_ANNOTATORS]
        ]
        return {"values": aligned(self.values), "annotators": annotators, "cut": len(names) > MAX_ANNOTATORS}


def fetch_kwics(db: Database, lemmas: Sequence[str]) -> defaultdict[str, list[Kwic]]:
    """Return each lemma's KWICs, or a sample of them, in natural order."""
    kwics = {}
    for lemma, kwic_id, uncovered, text, start, end in db.execute(_KWICS, list(lemmas)).fetchall():
        kwics[lemma, kwic_id] = Kwic(kwic_id, text[:start], text[start:end], text[end:], uncovered)
    _add_judgments(db, lemmas, kwics)
    _add_notes(db, lemmas, kwics)
    by_lemma = defaultdict(list)
    for (lemma, _), kwic in kwics.items():
        by_lemma[lemma].append(kwic)
    return by_lemma


def _add_judgments(db: Database, lemmas: Sequence[str], kwics: dict[tuple[str, str], Kwic]) -> None:
    shown = [lemma for lemma, _ in kwics], [kwic_id for _, kwic_id in kwics]

    def fetch(columns: str, table: str, limit: str = "") -> list[tuple[Any, ...]]:
        query = f"SELECT lemma, kwic_id, {columns} FROM {table} {_SHOWN} WHERE lemma IN $3 {limit} ORDER BY ALL"
        return db.execute(query, *shown, list(lemmas)).fetchall()

    for lemma, kwic_id, pattern, value in fetch(f"pattern_id, {_VALUE}", "appropriateness"):
        kwics[lemma, kwic_id].values[pattern] = value
    ratings = fetch("annotator, pattern_id, score", "included_rating", _FIRST_ANNOTATORS)
    for lemma, kwic_id, annotator, pattern, score in ratings:
        own_scores = kwics[lemma, kwic_id].scores.setdefault(annotator, {})
        own_scores[pattern] = int(score) if score.is_integer() else score
    for lemma, kwic_id, annotator, pattern in fetch("annotator, pattern_id", "detail.included_best_pattern"):
        kwics[lemma, kwic_id].best.setdefault(annotator, []).append(pattern)


def _add_notes(db: Database, lemmas: Sequence[str], kwics: dict[tuple[str, str], Kwic]) -> None:
    query = "SELECT list(DISTINCT lemma) FROM detail.rater_comment WHERE lemma IN ?::VARCHAR[]"
    comments = {lemma: comments_on(db, lemma) for lemma in db.value(query, list(lemmas)) or ()}
    rows = db.records("FROM adjudication WHERE lemma IN ?::VARCHAR[]", list(lemmas))
    decisions = {(row["lemma"], row["kwic_id"]): row for row in rows}
    for (lemma, kwic_id), kwic in kwics.items():
        kwic.comments = comments.get(lemma, {}).get(kwic_id, ())
        kwic.decision = decisions.get((lemma, kwic_id))
