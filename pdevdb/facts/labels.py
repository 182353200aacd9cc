"""Take a label out of the stored facts, once the user says that it means "none of the above"."""

from pdevdb.facts.tables import mentions
from pdevdb.reading.batch import Batch
from pdevdb.reading.labels import NO_PATTERNS, as_other_cells


def unclassify_stored(batch: Batch) -> None:
    """Do to the study's rows what `settle_labels` has done to the staged ones."""
    db = batch.db
    labels = batch.shared.get(NO_PATTERNS)
    is_label = f"(lemma, {{}}) IN (SELECT lemma, label FROM {labels})"
    if not labels or not db.value(f"SELECT EXISTS (FROM pattern WHERE {is_label.format('pattern_id')})"):
        return
    is_present = is_label.format("pattern_id")
    _unclassify(batch, "best_pattern", is_present)
    _unclassify(batch, "adjudication", is_present)
    db.execute(f"INSERT INTO extra_value BY NAME {as_other_cells('rating', labels)}")
    for fact, column in mentions("pattern"):
        db.execute(f"DELETE FROM {fact.table} WHERE {is_label.format(column)}")

    # Earlier rounds and versions know the label by the id that it had then.
    earlier = f"SELECT lemma, version, pattern_id FROM detail.wording WHERE {is_label.format('pattern_now')}"
    is_earlier = f"(lemma, version, pattern_id) IN ({earlier})"
    _unclassify(batch, "detail.given_best_pattern", is_earlier)
    db.execute(f"UPDATE detail.wording SET pattern_now = NULL WHERE {is_label.format('pattern_now')}")


def _unclassify(batch: Batch, table: str, condition: str) -> None:
    """Make the choices that meet the condition unclassified. A choice of two such labels becomes one row."""
    changed = "REPLACE ('unclassified' AS pattern_id, NULL AS exploitation)"
    rows = batch.temporary(f"SELECT * {changed} FROM {table} WHERE {condition} EXCEPT FROM {table}")
    batch.db.execute(f"DELETE FROM {table} WHERE {condition}; INSERT INTO {table} FROM {rows} ORDER BY ALL")
