"""Store what the rules in sql/diagnosis/ give, for the lemmas that are due."""

from pdevdb.analysis.diagnosis.gains import store_gains
from pdevdb.analysis.items import all_items, due_items
from pdevdb.store import Database, quote_text

# Each table with the macro that fills it. A later rule may read an earlier table.
_RULES = (
    ("detail.pattern_fit", "pattern_fit_rule({items})"),
    ("detail.panel", "panel_rule({lemmas})"),
    ("rival_pair", "rival_pair_rule({items}, 'due_swing', {lemmas})"),
    ("detail.kwic_coverage", "kwic_coverage_rule({items}, {lemmas})"),
    ("detail.finding", "uncaptured_rule({items}, 'due_swing', {lemmas})"),
    ("detail.finding", "disagree_rule({lemmas})"),
    ("diagnosis", "diagnosis_rule({lemmas})"),
)


def compute(db: Database, *, seed: int) -> None:
    # A rule takes a range of lemmas, which DuckDB applies before any join. It would apply a list only afterwards.
    [(first, last)] = db.execute("SELECT min(lemma), max(lemma) FROM due_lemma").fetchall()
    if first is None:
        return
    lemmas = f"{quote_text(first)}, {quote_text(last)}"
    others_stand = db.value("SELECT count(*) FROM detail.pattern_fit")
    items = quote_text(due_items(db, first, last) if others_stand else all_items(db))
    # As a table, the near items have a known size. DuckDB would otherwise hash the ratings, which are far more.
    db.execute(f"CREATE OR REPLACE TEMP TABLE due_near AS FROM detail.near_item({items})")
    db.execute("CREATE OR REPLACE TEMP TABLE due_swing AS FROM detail.swing('due_near')")
    for table, rule in _RULES:
        rows = rule.format(items=items, lemmas=lemmas)
        db.execute(f"INSERT INTO {table} BY NAME FROM detail.{rows} SEMI JOIN due_lemma USING (lemma)")
    store_gains(db, first, last, seed)
