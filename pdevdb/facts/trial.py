"""Try a change on a copy of the facts in memory. A check is a load into such a copy, so the two cannot disagree."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from pdevdb.facts.revision import lemma_query
from pdevdb.facts.tables import REVISED_TABLES
from pdevdb.store import Database, ddl, quote_name

_TRIAL = "pdevdb_trial"
_COPIED = (*REVISED_TABLES, "slot", "slot_label", "revision", "source", "detail.source_lemma", "detail.source_row")
# The views and macros that loads and edits use. Creating all the others would take longer than most trials.
USED_VIEWS = (
    *("detail.best_pattern_behind", "detail.rating_behind", "detail.wording_change", "detail.needs_rating"),
    *("detail.present_lineage", "detail.present_version", "detail.renamed_round", "detail.round_pattern"),
    *("detail.doubtful_label", "detail.group_name", "detail.located_line", "detail.pattern_names"),
    *("detail.looks_unclassified", "headword", "is_verb", "natural_key"),
)


@contextmanager
def trial_copy(db: Database, lemmas: Iterable[str] | None = None) -> Iterator[None]:
    """Within the block, the tables' names mean copies of them, with the rows of these lemmas or of all."""
    study = quote_name(db.value("SELECT current_database()"))
    is_wanted = "true" if lemmas is None else f"lemma IN ({lemma_query(lemmas)})"
    db.execute(f"ATTACH ':memory:' AS {_TRIAL} (READ_WRITE); USE {_TRIAL}")
    db.connection.begin()
    try:
        ddl.create(db.connection, ddl.tables() + ddl.views(USED_VIEWS))
        for table in _COPIED:
            columns = db.sql(f"FROM {table}").columns
            original = f"{study}.{table}" if "." in table else f"{study}.main.{table}"
            rows = f"FROM {original} WHERE {is_wanted if 'lemma' in columns else 'true'}"
            db.execute(f"INSERT INTO {table} SELECT {', '.join(map(quote_name, columns))} {rows}")
        yield
    finally:
        db.connection.rollback()
        db.execute(f"USE {study}; DETACH {_TRIAL}")
