"""Store what the rules in sql/diagnosis/ give, for the lemmas that are due."""

from pdevdb.analysis.diagnosis.gains import store_gains
from pdevdb.store import Database

# Each table with the macro that fills it. A later rule may read an earlier table.
_RULES = (
    ("detail.pattern_fit", "detail.pattern_fit_rule"),
    ("detail.panel", "detail.panel_rule"),
    ("rival_pair", "detail.rival_pair_rule"),
    ("detail.kwic_coverage", "detail.kwic_coverage_rule"),
    ("detail.finding", "detail.uncaptured_rule"),
    ("detail.finding", "detail.disagree_rule"),
    ("diagnosis", "detail.diagnosis_rule"),
)


def compute(db: Database, *, seed: int) -> None:
    # A rule takes a range of lemmas, which DuckDB applies before any join. It would apply a list only afterwards.
    [(first, last)] = db.execute("SELECT min(lemma), max(lemma) FROM due_lemma").fetchall()
    if first is None:
        return
    for table, rule in _RULES:
        db.execute(f"INSERT INTO {table} BY NAME FROM {rule}($1, $2) SEMI JOIN due_lemma USING (lemma)", first, last)
    store_gains(db, first, last, seed)
