import pytest

from pdevdb.analysis.agreement import STUDY_AGREEMENT
from pdevdb.store import refresh

COLUMNS = {
    "rating": "lemma, kwic_id, pattern_id, annotator, score",
    "best_pattern": "lemma, kwic_id, annotator, pattern_id",
    "entailment": "lemma, pattern_a, pattern_b, annotator, mutual_entailment",
    "adjudication": "lemma, kwic_id, pattern_id",
}


@pytest.fixture
def fill(db):
    """Replace a table's rows."""

    def replace(table, rows):
        with db.writing():
            db.execute(f"UPDATE study SET scale_min = 1, scale_max = 7; DELETE FROM {table}")
            db.insert(table, dict(zip(COLUMNS[table].split(", "), zip(*rows, strict=True), strict=True)))

    return replace


@pytest.fixture
def agree(db, fill):
    """Replace a table's rows, and give the rows of agreement by (lemma, measure)."""

    def compute(table, rows):
        fill(table, rows)
        refresh(db, STUDY_AGREEMENT)
        return {(row["lemma"], row["measure"]): row for row in db.records("FROM agreement")}

    return compute
