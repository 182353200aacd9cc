"""All that the file holds on some lemmas, fetched for them together."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from pdevdb.analysis.diagnosis.pairs import RANKING
from pdevdb.analysis.distances import DEFAULT_METHOD
from pdevdb.output.report.charts import Record
from pdevdb.store import Database

MAX_KWICS = 200
MAX_PAIRS = 12
MIN_PAIRS = 3

# Without ratings, the pairs to look at first: those with the highest forecast or, failing that, the most alike.
SUSPECTS = f"""
    SELECT lemma, pattern_a, pattern_b, predicted, reasons, distance
    FROM (FROM pattern_distance WHERE method = '{DEFAULT_METHOD}' AND distance IS NOT NULL)
    FULL JOIN predicted_rivalry USING (lemma, pattern_a, pattern_b)"""
MOST_SUSPECT = "predicted DESC, distance, pattern_a, pattern_b"

# Each takes the lemmas as $1, and fills the field of Entry that has its name.
_QUERIES = {
    "verdicts": "FROM verdict WHERE lemma IN $1 ORDER BY place",
    "patterns": """
        SELECT lemma, pattern_id, definition, implicature, pattern.percent AS dictionary_percent, n_fits,
            tag_share.percent, percent_exploited, unseen.lemma IS NOT NULL AS unseen
        FROM pattern
        LEFT JOIN detail.pattern_fit USING (lemma, pattern_id)
        LEFT JOIN tag_share USING (lemma, pattern_id)
        LEFT JOIN (SELECT lemma, pattern_id FROM unseen_pattern) AS unseen USING (lemma, pattern_id)
        WHERE lemma IN $1 ORDER BY natural_key(pattern_id)""",
    # Those that compete, enough of the next to show how far behind they are, and the paper's choice: the highest mean.
    "pairs": f"""
        WITH ranked AS (
            SELECT *, row_number() OVER (PARTITION BY lemma ORDER BY {RANKING}, pattern_a, pattern_b) AS rank,
                row_number() OVER (PARTITION BY lemma ORDER BY mean_rivalry DESC, pattern_a, pattern_b) AS mean_rank
            FROM rival_pair LEFT JOIN predicted_rivalry USING (lemma, pattern_a, pattern_b) WHERE lemma IN $1
        )
        FROM ranked WHERE competing OR rank <= {MIN_PAIRS} OR mean_rank = 1
        QUALIFY row_number() OVER (PARTITION BY lemma ORDER BY competing DESC, rank) <= {MAX_PAIRS} ORDER BY rank""",
    "merges": f"""
        FROM merge_gain WHERE lemma IN $1
        QUALIFY row_number() OVER (PARTITION BY lemma ORDER BY worth_making DESC, gain DESC, patterns) <= {MAX_PAIRS}
        ORDER BY worth_making DESC, gain DESC, patterns""",
    "confusions": f"""
        FROM pattern_confusion WHERE lemma IN $1
        QUALIFY row_number() OVER (PARTITION BY lemma ORDER BY n_confusions DESC, pattern_a, pattern_b) <= {MAX_PAIRS}
        ORDER BY n_confusions DESC, pattern_a, pattern_b""",
    "suspects": f"""
        FROM ({SUSPECTS}) WHERE lemma IN $1
        QUALIFY row_number() OVER (PARTITION BY lemma ORDER BY {MOST_SUSPECT}) <= {MIN_PAIRS}
        ORDER BY {MOST_SUSPECT}""",
    "mistakes": """
        FROM detail.classifier_confusion WHERE lemma IN $1
            AND model = (SELECT first(model ORDER BY micro_f1 DESC, model) FROM classifier_score WHERE lemma IS NULL)
        ORDER BY natural_key(pattern_id), predicted_pattern""",
    "doubts": f"""
        SELECT *, count(*) OVER (PARTITION BY lemma) AS total FROM doubtful_tag WHERE lemma IN $1
        QUALIFY row_number() OVER (PARTITION BY lemma ORDER BY confidence DESC NULLS FIRST, kwic_id) <= {MAX_PAIRS}
        ORDER BY confidence DESC NULLS FIRST, kwic_id""",
    "agreement": "FROM agreement JOIN detail.agreement_measure USING (measure) WHERE lemma IN $1 ORDER BY place",
    "diagnosis": "FROM diagnosis LEFT JOIN (SELECT * EXCLUDE (n_kwics) FROM detail.tag_summary) USING (lemma)"
    " WHERE lemma IN $1",
}
# A lemma with too many KWICs shows some of each pattern's, and of the uncovered, in turn.
_KWICS = f"""
    WITH turns AS (
        SELECT lemma, kwic_id, uncovered IS TRUE AS uncovered, hash(kwic_id) AS lot, row_number() OVER (
            PARTITION BY lemma, uncovered, CASE WHEN NOT uncovered THEN coalesce(nearest_pattern, tag) END ORDER BY lot
        ) AS turn
        FROM detail.kwic_coverage
        LEFT JOIN (SELECT lemma, kwic_id, min(pattern_id) AS tag FROM detail.included_best_pattern GROUP BY ALL)
            USING (lemma, kwic_id)
        WHERE lemma IN $1
    )
    SELECT lemma, kwic_id, uncovered, coalesce(text, ''), coalesce(target_start, 0), coalesce(target_end, 0)
    FROM turns LEFT JOIN kwic USING (lemma, kwic_id)
    QUALIFY row_number() OVER (PARTITION BY lemma ORDER BY turn, lot) <= {MAX_KWICS} ORDER BY natural_key(kwic_id)"""
_SHOWN = "SEMI JOIN (SELECT unnest($1::VARCHAR[]) AS lemma, unnest($2::VARCHAR[]) AS kwic_id) USING (lemma, kwic_id)"
_SLOTS = """
    FROM slot_distance SEMI JOIN (
        SELECT unnest($1::VARCHAR[]) AS lemma, unnest($2::VARCHAR[]) AS pattern_a, unnest($3::VARCHAR[]) AS pattern_b
    ) USING (lemma, pattern_a, pattern_b)
    ORDER BY list_position(['subject', 'object', 'indirect_object', 'adverbial'], slot), slot, method"""


@dataclass
class Kwic:
    id: str
    left: str
    target: str  # empty if its place is unknown; the whole line is then `right`
    right: str
    uncovered: bool
    values: dict[str, float] = field(default_factory=dict)  # appropriateness by pattern
    scores: dict[str, dict[str, float]] = field(default_factory=dict)  # by annotator, then pattern
    best: dict[str, list[str]] = field(default_factory=dict)  # by annotator


@dataclass
class Entry:
    lemma: str
    threshold: Record
    diagnosis: Record  # empty for a lemma that nobody judged
    verdicts: list[Record]
    patterns: list[Record]
    pairs: list[Record]
    merges: list[Record]
    confusions: list[Record]
    suspects: list[Record]
    mistakes: list[Record]
    doubts: list[Record]
    agreement: list[Record]
    kwics: list[Kwic]

    def fitting(self, pattern: str, other: str, other_fits: bool) -> list[Kwic]:
        """The KWICs that `pattern` fits, and on which `other` was rated and fits or does not."""
        fit = self.threshold["fit"]
        rated = [kwic for kwic in self.kwics if pattern in kwic.values and other in kwic.values]
        return [kwic for kwic in rated if kwic.values[pattern] >= fit and (kwic.values[other] >= fit) == other_fits]

    def example(self, pattern: str) -> Kwic | None:
        """The KWIC that shows the pattern best, to stand in for a missing definition."""

        def support(kwic: Kwic) -> tuple[int, float]:
            value = kwic.values.get(pattern, 0)
            return sum(pattern in best for best in kwic.best.values()), value if value >= self.threshold["fit"] else 0

        return max(
            (kwic for kwic in self.kwics if kwic.target + kwic.right and any(support(kwic))), key=support, default=None
        )

    @property
    def sample_note(self) -> str:
        total = self.diagnosis.get("n_kwics", 0)
        if len(self.kwics) >= total:
            return ""
        return f"Only {len(self.kwics)} of its {total:,} KWICs are shown, taken from each pattern in turn."


def fetch_entries(db: Database, lemmas: Sequence[str]) -> list[Entry]:
    threshold = next(iter(db.records("FROM detail.threshold")), {})
    found = {name: grouped(db.records(query, list(lemmas)), "lemma") for name, query in _QUERIES.items()}
    entries = {}
    for lemma in lemmas:
        parts = {name: groups[lemma] for name, groups in found.items()}
        entries[lemma] = Entry(lemma, threshold, next(iter(parts.pop("diagnosis")), {}), kwics=[], **parts)
    _add_kwics(db, entries)
    _add_slots(db, [pair for entry in entries.values() for pair in entry.pairs or entry.suspects])
    return list(entries.values())


def grouped(records: Sequence[Record], column: str) -> defaultdict[str, list[Record]]:
    groups = defaultdict(list)
    for record in records:
        groups[record[column]].append(record)
    return groups


def _add_kwics(db: Database, entries: dict[str, Entry]) -> None:
    kwics = {}
    for lemma, id, uncovered, text, start, end in db.execute(_KWICS, list(entries)).fetchall():
        kwics[lemma, id] = Kwic(id, text[:start], text[start:end], text[end:], uncovered)
        entries[lemma].kwics.append(kwics[lemma, id])
    shown = [lemma for lemma, _ in kwics], [id for _, id in kwics]

    def fetch(columns: str, table: str) -> list[tuple[Any, ...]]:
        query = f"SELECT lemma, kwic_id, {columns} FROM {table} {_SHOWN} WHERE lemma IN $3 ORDER BY ALL"
        return db.execute(query, *shown, list(entries)).fetchall()

    # Rounded down, so that no value seems to reach a threshold that it misses.
    for lemma, id, pattern, value in fetch("pattern_id, floor(appropriateness * 100 + 1e-9) / 100", "appropriateness"):
        kwics[lemma, id].values[pattern] = value
    for lemma, id, annotator, pattern, score in fetch("annotator, pattern_id, score", "included_rating"):
        kwics[lemma, id].scores.setdefault(annotator, {})[pattern] = int(score) if score.is_integer() else score
    for lemma, id, annotator, pattern in fetch("annotator, pattern_id", "detail.included_best_pattern"):
        kwics[lemma, id].best.setdefault(annotator, []).append(pattern)


def _add_slots(db: Database, pairs: list[Record]) -> None:
    key = ("lemma", "pattern_a", "pattern_b")
    slots = defaultdict(list)
    for slot in db.records(_SLOTS, *([pair[part] for pair in pairs] for part in key)):
        slots[tuple(slot[part] for part in key)].append(slot)
    for pair in pairs:
        pair["slots"] = slots[tuple(pair[part] for part in key)]
