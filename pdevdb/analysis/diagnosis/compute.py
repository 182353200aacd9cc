"""Store what the rules in sql/diagnosis/ give."""

from pdevdb.analysis.diagnosis.gains import store_gains
from pdevdb.store import Database

# Each table is filled by the macro of its name, and a later rule may read an earlier table.
_RULES = {
    "rival_pair": "detail.rival_pair_rule",
    "detail.pattern_fit": "detail.pattern_fit_rule",
    "detail.kwic_coverage": "detail.kwic_coverage_rule",
    "diagnosis": "detail.diagnosis_rule",
}


def compute(db: Database, *, seed: int, **thresholds: float) -> None:
    db.insert("detail.threshold", {name: [float(value)] for name, value in thresholds.items()})
    [(first, last)] = db.execute("SELECT min(lemma), max(lemma) FROM lemma").fetchall()
    for table, rule in _RULES.items():
        db.execute(f"INSERT INTO {table} BY NAME FROM {rule}($1, $2)", first, last)
    store_gains(db, first, last, seed)
