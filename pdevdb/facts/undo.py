"""Take back the last revision that still stands. That is a revision too, so what it removes stays in the history."""

import duckdb

from pdevdb.common.errors import PdevdbError
from pdevdb.facts.integrity import COMPLETION
from pdevdb.facts.revision import Revision
from pdevdb.facts.sources import forget_files
from pdevdb.facts.writer import refuse_inconsistency, revision_of
from pdevdb.store import Database, quote_text

_UNDO = "undo"


def last_standing(db: Database) -> int:
    """Return the number of the revision that `undo` would take back, or 0."""
    query = "SELECT coalesce(max(revision), 0) FROM revision WHERE undone_by IS NULL AND action NOT IN (?, ?)"
    return int(db.value(query, _UNDO, COMPLETION))


def to_undo(db: Database) -> int:
    """Like `last_standing`, but raise an error if there is none."""
    number = last_standing(db)
    if not number:
        raise PdevdbError("There is no revision to undo", "`pdevdb edit history` lists those that there were.")
    return number


def undo(db: Database, why: str | None = None) -> int:
    """Take back the last revision, and return its number."""
    number = to_undo(db)
    [(tables, lemmas, is_general)] = db.execute(f"""
        SELECT list(DISTINCT table_name), list(DISTINCT lemma) FILTER (lemma IS NOT NULL), bool_or(lemma IS NULL)
        FROM detail.change WHERE revision = {number}
    """).fetchall()
    with revision_of(db, lemmas=None if is_general else lemmas, tables=tables) as revision:
        forget_files(db, number)
        for table in tables:
            _restore(revision, number, table)
        revision.compare()
        refuse_inconsistency(revision)
        revision.close(_UNDO, f"took back revision {number}", why)
        db.execute("UPDATE revision SET undone_by = ? WHERE revision = ?", revision.number, number)
    return number


def _restore(revision: Revision, number: int, table: str) -> None:
    db, shape = revision.db, revision.shapes[table]
    changes = f"FROM detail.change WHERE revision = {number} AND table_name = {quote_text(table)}"
    added = f"SELECT {shape.unpacked} {changes} AND is_added AND cells IS NOT NULL"
    n_deleted = db.value(
        f"DELETE FROM {table} AS fact USING ({added}) AS added WHERE {shape.same_row('fact', 'added')}"
    )
    blocks = f"{changes} AND cells IS NULL"
    n_deleted += db.value(
        f"DELETE FROM {table} AS fact USING ({blocks}) AS new WHERE {shape.same_block('fact', 'new')}"
    )
    if n_deleted != db.value(f"SELECT coalesce(sum(coalesce(n_rows, 1)), 0) {changes} AND is_added"):
        raise _changed_since(number, table)
    if not db.value(f"SELECT count(*) {changes} AND NOT is_added"):
        return
    try:
        db.execute(f"INSERT INTO {table} BY NAME SELECT {shape.unpacked} {changes} AND NOT is_added")
    except duckdb.ConstraintException:
        raise _changed_since(number, table) from None


def _changed_since(number: int, table: str) -> PdevdbError:
    return PdevdbError(
        f"Revision {number} cannot be undone, since another program has changed its rows of {table}",
        f"Change those back first, or restore what you need from the view history, where revision = {number}.",
    )
