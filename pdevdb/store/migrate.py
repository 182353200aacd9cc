"""Bring a file to this release's format: the numbered folders of schema/ in turn, then the views of sql/."""

import zlib
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from pdevdb import resources
from pdevdb.errors import PdevdbError
from pdevdb.store.quoting import quote_name


def latest_version() -> int:
    return max(int(folder.name) for folder in resources.SCHEMA.iterdir() if folder.name.isdigit())


def stored_format(connection: DuckDBPyConnection, path: Path) -> tuple[int, int]:
    """The file's format version and the checksum of its views; zeros for an empty file."""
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
    texts = (path.read_text(encoding="utf-8") for path in sorted(resources.VIEWS.glob("*.sql")))
    return latest_version(), zlib.crc32("".join(texts).encode())


def upgrade(connection: DuckDBPyConnection, version: int) -> None:
    """Migrate from `version`, within the caller's transaction. Only pdevdb's own views are replaced."""
    from pdevdb.store import ddl

    if version:
        _drop_own_views(connection)
    views = ddl.views_in_order()
    steps = [resources.SCHEMA / str(step) for step in range(version + 1, latest_version() + 1)]
    try:
        ddl.run_files(connection, [*(path for step in steps for path in sorted(step.glob("*.sql"))), *views])
    except duckdb.CatalogException as error:
        if "already exists" not in str(error):
            raise
        raise PdevdbError(
            f"This pdevdb needs a name that one of your own tables or views has ({error})",
            "Rename yours with any DuckDB client, then run the command again.",
        ) from None
    connection.execute("DELETE FROM pdevdb_format")
    connection.execute("INSERT INTO pdevdb_format VALUES (?, ?, ?)", [*current_format(), [path.stem for path in views]])


def _drop_own_views(connection: DuckDBPyConnection) -> None:
    owned = connection.execute("""
        SELECT DISTINCT kind, name FROM (
            SELECT 'VIEW' AS kind, view_name AS name FROM duckdb_views() WHERE NOT internal
            UNION ALL
            SELECT if(function_type = 'macro', 'MACRO', 'MACRO TABLE'), function_name
            FROM duckdb_functions() WHERE NOT internal
        ) WHERE name IN (SELECT unnest(views) FROM pdevdb_format)
    """).fetchall()
    for kind, name in owned:
        connection.execute(f"DROP {kind} IF EXISTS main.{quote_name(name)}")
