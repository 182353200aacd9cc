"""Bring a file to this release's format.

schema/ and sql/ define today's tables and views. An older file's tables are rebuilt wherever they differ, and keep
their rows by column name. What names cannot say, such as a dropped column, stands in schema/migrations/N/: before.sql
runs on the old tables and after.sql on the new.
"""

import zlib
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from pdevdb.common import resources
from pdevdb.common.errors import PdevdbError
from pdevdb.store import ddl, old_results, users_objects
from pdevdb.store.quoting import quote_name, quote_text


def latest_version() -> int:
    return max(int(folder.name) for folder in (resources.SCHEMA / "migrations").iterdir() if folder.name.isdigit())


def stored_format(connection: DuckDBPyConnection, path: Path) -> tuple[int, int]:
    """Return the file's format version and the checksum of its definitions; zeros for an empty file."""
    try:
        [(version, checksum)] = connection.execute("SELECT version, views_checksum FROM pdevdb_format").fetchall()
    except duckdb.CatalogException:
        if connection.execute("SHOW ALL TABLES").fetchall():
            raise PdevdbError(f"{path} is a DuckDB file, but not a study", "Give --db another name.") from None
        return 0, 0
    if version > latest_version():
        raise PdevdbError(
            f"{path} has format version {version}, and this pdevdb knows versions up to {latest_version()}",
            "Upgrade to a newer pdevdb to open it.",
        )
    return version, checksum


def current_format() -> tuple[int, int]:
    # Read as text, so that a checkout with Windows line ends has the same checksum.
    texts = (path.read_text(encoding="utf-8") for path in ddl.table_files() + ddl.view_files())
    return latest_version(), zlib.crc32("".join(texts).encode())


def upgrade(connection: DuckDBPyConnection, version: int) -> list[str]:
    """Migrate from `version` (0 for an empty file) within the caller's transaction, and return notes for the user."""
    tables, views = ddl.tables(), ddl.views()
    notes = []
    if version:
        notes = _migrate(connection, version, tables, views)
    else:
        ddl.create(connection, tables + views)
        connection.execute("INSERT INTO study DEFAULT VALUES")
    ddl.add_comments(connection, tables + views)
    connection.execute("DELETE FROM pdevdb_format")
    connection.execute(
        "INSERT INTO pdevdb_format VALUES (?, ?, ?, ?)",
        [*current_format(), [view.name for view in views], [table.name for table in tables]],
    )
    return notes


def _migrate(
    connection: DuckDBPyConnection, version: int, tables: list[ddl.Definition], views: list[ddl.Definition]
) -> list[str]:
    if version == 1:
        old_results.retire_changed(connection)
    _run_steps(connection, version, "before.sql")
    [(old_tables, old_views)] = connection.execute("SELECT tables, views FROM pdevdb_format").fetchall()
    _drop_views(connection, old_views)

    new_names = {ddl.bare_name(each.name): each.name for each in tables + views}
    moved = {old: new_names.get(ddl.bare_name(old), old) for old in old_tables + old_views}
    moved = {old: new for old, new in moved.items() if old != new}
    wanted = {each.name for each in tables + views if each.kind != "MACRO"}
    renamed = users_objects.make_way(connection, wanted - set(old_tables))

    _renew_tables(connection, tables, {moved.get(old, old): old for old in old_tables})
    try:
        ddl.create(connection, views)
    except duckdb.CatalogException as error:
        if "already exists" not in str(error):
            raise
        raise PdevdbError(
            f"This pdevdb needs a name that one of your own macros has ({error})",
            "Create yours under another name and drop it, with any DuckDB client. Then run the command again.",
        ) from None
    _run_steps(connection, version, "after.sql")
    users_objects.repoint_views(connection, moved | renamed, ours=wanted)
    if version == 1:
        old_results.take_new_fingerprints(connection, moved)
    return [f"pdevdb now needs the name {old}, so yours is called {new}." for old, new in renamed.items()]


def _run_steps(connection: DuckDBPyConnection, version: int, name: str) -> None:
    for step in range(version + 1, latest_version() + 1):
        path = resources.SCHEMA / "migrations" / str(step) / name
        if path.exists():
            connection.execute(path.read_text(encoding="utf-8"))


def _drop_views(connection: DuckDBPyConnection, names: list[str]) -> None:
    found = connection.execute(
        f"""
        SELECT DISTINCT kind, name FROM (
            SELECT 'VIEW' AS kind, {ddl.full_name("view_name")} AS name FROM duckdb_views() WHERE NOT internal
            UNION ALL
            SELECT if(function_type = 'macro', 'MACRO', 'MACRO TABLE'), {ddl.full_name("function_name")}
            FROM duckdb_functions() WHERE NOT internal
        ) WHERE list_contains(?, name)
        """,
        [names],
    ).fetchall()
    for kind, name in found:
        connection.execute(f"DROP {kind} {name}")


def _renew_tables(connection: DuckDBPyConnection, tables: list[ddl.Definition], old_names: dict[str, str]) -> None:
    """Create the tables that are new, and rebuild those that have moved or whose definition differs."""
    with duckdb.connect() as scratch:
        ddl.create(scratch, tables)
        wanted = _statements(scratch)
    stored = _statements(connection)
    for table in tables:
        old_name = old_names.get(table.name)
        if old_name not in stored:
            ddl.create(connection, [table])
        elif stored[old_name] != wanted[table.name]:
            _rebuild(connection, old_name, table)


def _statements(connection: DuckDBPyConnection) -> dict[str, str]:
    """Return each table's CREATE statement, as DuckDB writes it."""
    query = f"SELECT {ddl.full_name('table_name')}, sql FROM duckdb_tables() WHERE NOT temporary"
    return dict(connection.execute(query).fetchall())


def _rebuild(connection: DuckDBPyConnection, old_name: str, table: ddl.Definition) -> None:
    """Put the old table's rows into the new one. Columns and indexes that the user has added come along."""
    is_ours = f"{ddl.full_name('table_name')} = {quote_text(old_name)}"
    indexes = connection.execute(f"SELECT sql FROM duckdb_indexes() WHERE {is_ours}").fetchall()
    connection.execute(f"CREATE TEMP TABLE old_rows AS FROM {old_name}; DROP TABLE {old_name}")
    ddl.create(connection, [table])
    old_rows = connection.sql("FROM old_rows")
    new_columns = connection.sql(f"FROM {table.name}").columns
    for column, kind in zip(old_rows.columns, old_rows.types, strict=True):
        if column not in new_columns:
            connection.execute(f"ALTER TABLE {table.name} ADD COLUMN {quote_name(column)} {kind}")
    connection.execute(f"INSERT INTO {table.name} BY NAME FROM old_rows; DROP TABLE old_rows")
    for (statement,) in indexes:
        connection.execute(statement.replace(f" ON {old_name}(", f" ON {table.name}("))
