"""The user's own SQL."""

import threading

import duckdb

from pdevdb.common.errors import PdevdbError
from pdevdb.facts.integrity import check_judgments
from pdevdb.store import Database, Rows
from pdevdb.store.ddl import full_name

_POLL_SECONDS = 0.05
_OWN_VIEWS = f"""
    SELECT view_name, sql FROM duckdb_views()
    WHERE NOT internal AND {full_name("view_name")} IN (SELECT unnest(views) FROM pdevdb_format) ORDER BY ALL
"""


def run_sql(db: Database, query: str, *, write: bool = False) -> Rows:
    """Run the statements and give the last one's rows. They may change the file only with `write`."""
    try:
        statements = db.connection.extract_statements(query)
        if not statements:
            raise PdevdbError("The query is empty", 'Try: pdevdb sql "SHOW TABLES"')
        if not write:
            return _run_interruptibly(db, statements)
        if any(statement.type == duckdb.StatementType.TRANSACTION for statement in statements):
            raise PdevdbError("The query is already one transaction", "Leave out BEGIN, COMMIT and ROLLBACK.")
        with db.writing():
            views = db.records(_OWN_VIEWS)
            rows = _run_interruptibly(db, statements)
            if db.records(_OWN_VIEWS) != views:  # the stored results would no longer follow from them
                raise PdevdbError("This query would change one of pdevdb's own views", "Give yours another name.")
            check_judgments(db)
        return rows
    except duckdb.Error as error:
        if "read-only mode" in str(error):
            raise PdevdbError("This query would change the file, which is open read-only", "Add --write.") from None
        raise PdevdbError(str(error)) from None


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
