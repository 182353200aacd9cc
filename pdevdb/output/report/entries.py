"""All that the file holds on some lemmas, fetched for them together."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from pdevdb.analysis.diagnosis.listings import BEST_EXAMPLE, BY_USE
from pdevdb.analysis.diagnosis.merges import MERGE_RANKING
from pdevdb.analysis.diagnosis.names import Names, names_by_lemma
from pdevdb.analysis.diagnosis.pairs import RANKING
from pdevdb.analysis.distances import DEFAULT_METHOD
from pdevdb.facts.tables import with_rows
from pdevdb.output.report.charts import Record
from pdevdb.output.report.lines import Kwic, fetch_kwics
from pdevdb.store import Database

MAX_PAIRS = 12
MIN_PAIRS = 3
MAX_EXAMPLES = 2

# Without ratings, the pairs to look at first: those with the highest forecast or, failing that, the most alike.
SUSPECTS = f"""
    SELECT lemma, pattern_a, pattern_b, predicted, reasons, distance,
        count(*) OVER (PARTITION BY lemma, coalesce(predicted, distance)) AS n_tied
    FROM (FROM pattern_distance WHERE method = '{DEFAULT_METHOD}' AND distance IS NOT NULL)
    FULL JOIN predicted_rivalry USING (lemma, pattern_a, pattern_b)"""
MOST_SUSPECT = "predicted DESC, distance, pattern_a, pattern_b"

# Each takes the lemmas as $1, and fills the field of Entry that has its name.
_QUERIES = {
    "patterns": f"""
        SELECT lemma, pattern_id, definition, implicature, pattern.percent AS dictionary_percent, n_fits,
            tag_share.percent AS tagged_percent, percent_exploited, unseen.lemma IS NOT NULL AS unseen
        FROM pattern
        LEFT JOIN detail.pattern_fit USING (lemma, pattern_id)
        LEFT JOIN tag_share USING (lemma, pattern_id)
        LEFT JOIN (SELECT lemma, pattern_id FROM unseen_pattern) AS unseen USING (lemma, pattern_id)
        LEFT JOIN (SELECT lemma, pattern_id, sense_rank FROM wordnet_sense) USING (lemma, pattern_id)
        WHERE lemma IN $1 ORDER BY {BY_USE}""",
    "examples": f"""
        FROM detail.entry_example WHERE lemma IN $1
        QUALIFY row_number() OVER (PARTITION BY lemma, pattern_id ORDER BY {BEST_EXAMPLE}) <= {MAX_EXAMPLES}
        ORDER BY {BEST_EXAMPLE}""",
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
        QUALIFY row_number() OVER (PARTITION BY lemma ORDER BY {MERGE_RANKING}, patterns) <= {MAX_PAIRS}
        ORDER BY {MERGE_RANKING}, patterns""",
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
        SELECT *, count(*) OVER (PARTITION BY lemma) AS total
        FROM (FROM doubtful_tag WHERE lemma IN $1)
        JOIN (FROM detail.located_line WHERE lemma IN $1) USING (lemma, kwic_id, text)
        QUALIFY row_number() OVER (PARTITION BY lemma ORDER BY confidence DESC NULLS FIRST, kwic_id) <= {MAX_PAIRS}
        ORDER BY confidence DESC NULLS FIRST, kwic_id""",
    "agreement": "FROM agreement JOIN detail.agreement_measure USING (measure) WHERE lemma IN $1 ORDER BY place",
    "diagnosis": """
        FROM diagnosis JOIN detail.panel USING (lemma)
        LEFT JOIN (SELECT * EXCLUDE (n_kwics) FROM detail.tag_summary) USING (lemma)
        WHERE lemma IN $1""",
}
# A query takes time even if it finds nothing, as these do while their table is empty.
_SOURCES = {
    "pairs": "rating",
    "confusions": "best_pattern",
    "mistakes": "detail.test_prediction",
    "doubts": "detail.held_out_prediction",
}
_SLOTS = """
    FROM slot_distance SEMI JOIN (
        SELECT unnest($1::VARCHAR[]) AS lemma, unnest($2::VARCHAR[]) AS pattern_a, unnest($3::VARCHAR[]) AS pattern_b
    ) USING (lemma, pattern_a, pattern_b)
    ORDER BY list_position(['subject', 'object', 'indirect_object', 'adverbial'], slot), slot, method"""


@dataclass
class Entry:
    lemma: str
    names: Names
    threshold: Record
    diagnosis: Record  # empty for a lemma that nobody judged
    patterns: list[Record]
    examples: list[Record]
    pairs: list[Record]
    merges: list[Record]
    confusions: list[Record]
    suspects: list[Record]
    mistakes: list[Record]
    doubts: list[Record]
    agreement: list[Record]
    kwics: list[Kwic]

    def fitting(self, pattern: str, other: str, other_fits: bool) -> list[Kwic]:
        """Return the KWICs that `pattern` fits, and on which `other` was rated and fits or does not."""
        fit = self.threshold["fit"]
        rated = [kwic for kwic in self.kwics if pattern in kwic.values and other in kwic.values]
        return [kwic for kwic in rated if kwic.values[pattern] >= fit and (kwic.values[other] >= fit) == other_fits]

    @property
    def pattern_ids(self) -> list[str]:
        """The most used first."""
        return [pattern["pattern_id"] for pattern in self.patterns]

    @property
    def sample_note(self) -> str:
        total = self.diagnosis.get("n_kwics", 0)
        if len(self.kwics) >= total:
            return ""
        return f"Only {len(self.kwics)} of its {total:,} KWICs are shown, taken from each pattern in turn."


def fetch_entries(db: Database, lemmas: Sequence[str], only: Collection[str] = _QUERIES) -> list[Entry]:
    """Return the entries. Of the fields that have a query, those not in `only` stay empty."""
    threshold = next(iter(db.records("FROM detail.threshold")), {})
    found = {name: grouped(_fetch(db, name, lemmas) if name in only else [], "lemma") for name in _QUERIES}
    names = names_by_lemma(db, lemmas)
    kwics = fetch_kwics(db, lemmas)
    entries = []
    for lemma in lemmas:
        parts = {name: groups[lemma] for name, groups in found.items()}
        diagnosis = next(iter(parts.pop("diagnosis")), {})
        entries.append(Entry(lemma, names[lemma], threshold, diagnosis, kwics=kwics[lemma], **parts))
    _add_slots(db, [pair for entry in entries for pair in entry.pairs or entry.suspects])
    return entries


def _fetch(db: Database, name: str, lemmas: Sequence[str]) -> list[Record]:
    if name in _SOURCES and not with_rows(db, [_SOURCES[name]]):
        return []
    return db.records(_QUERIES[name], list(lemmas))


def grouped(records: Sequence[Record], column: str) -> defaultdict[str, list[Record]]:
    groups = defaultdict(list)
    for record in records:
        groups[record[column]].append(record)
    return groups


def _add_slots(db: Database, pairs: list[Record]) -> None:
    if not pairs:
        return
    key = ("lemma", "pattern_a", "pattern_b")
    slots = defaultdict(list)
    for slot in db.records(_SLOTS, *([pair[part] for pair in pairs] for part in key)):
        slots[tuple(slot[part] for part in key)].append(slot)
    for pair in pairs:
        pair["slots"] = slots[tuple(pair[part] for part in key)]
