"""The user's own SQL."""

from pdevdb.api.answer import Answer
from pdevdb.facts.query import run_sql
from pdevdb.store import Database
from pdevdb.store.results import stale_notes


def sql(db: Database, query: str, *, write: bool = False, why: str | None = None) -> Answer:
    """The rows of the last statement. With `write`, the statements may change the file, as one revision."""
    rows = run_sql(db, query, write=write, why=why)
    return Answer(rows, stale_notes(db, query), is_materialized=True)
