"""The user's own SQL."""

import threading

import duckdb

from pdevdb.common.errors import PdevdbError
from pdevdb.facts.guard import WRITABLE, adds_a_column, guarding, tables_at_stake
from pdevdb.facts.writer import revising
from pdevdb.store import Database, Rows

_POLL_SECONDS = 0.05


def run_sql(db: Database, query: str, *, write: bool = False, why: str | None = None) -> Rows:
    """Run the statements and return the last one's rows. They may change the file only with `write`."""
    try:
        statements = db.connection.extract_statements(query)
        if not statements:
            raise PdevdbError("The query is empty", 'Try: pdevdb sql "SHOW TABLES"')
        if not write:
            return _run_interruptibly(db, statements)
        if any(statement.type == duckdb.StatementType.TRANSACTION for statement in statements):
            raise PdevdbError("The query is already one transaction", "Leave out BEGIN, COMMIT and ROLLBACK.")
        return _write(db, query, statements, why)
    except duckdb.Error as error:
        if "read-only mode" in str(error):
            raise PdevdbError("This query would change the file, which is open read-only", "Add --write.") from None
        raise PdevdbError(str(error)) from None


def _write(db: Database, query: str, statements: list[duckdb.Statement], why: str | None) -> Rows:
    with db.atomic():
        # A revision compares rows column by column, so new columns are added before it starts.
        while statements and adds_a_column(statements[0]):
            with db.writing():
                db.connection.execute(statements.pop(0))
        statements = statements or db.connection.extract_statements("SELECT 'done' AS status")
        at_stake = [table for table in tables_at_stake(db, statements) if table in WRITABLE]
        with revising(db, "sql", query.strip(), why, tables=at_stake), db.writing(), guarding(db, statements):
            return _run_interruptibly(db, statements)


def _run_interruptibly(db: Database, statements: list[duckdb.Statement]) -> Rows:
    """DuckDB sees Ctrl-C only between the calling thread's tasks, and one task can be endless. So this one only waits.

    concurrent.futures would be shorter, but its import slows a quick query.
    """
    outcome: list[Rows | BaseException] = []
    done = threading.Event()

    def run() -> None:
        try:
            outcome.append(_run(db, statements))
        except BaseException as error:
            outcome.append(error)
        done.set()

    threading.Thread(target=run, daemon=True).start()
    try:
        while not done.wait(_POLL_SECONDS):  # on Windows, a wait without end is deaf to Ctrl-C too
            pass
    finally:
        while not done.is_set():  # an interrupt between two statements is lost
            db.connection.interrupt()
            done.wait(_POLL_SECONDS)
    if isinstance(outcome[0], BaseException):
        raise outcome[0]
    return outcome[0]


def _run(db: Database, statements: list[duckdb.Statement]) -> Rows:
    db.digests.drop()
    for statement in statements[:-1]:
        db.connection.execute(statement)
    rows = db.connection.sql(statements[-1])
    return db.sql("SELECT 'done' AS status") if rows is None else rows.materialize()
