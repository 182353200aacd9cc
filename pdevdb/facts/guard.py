"""What a user's SQL may not change: the shape of pdevdb's tables, its views, its results and its bookkeeping."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import duckdb

from pdevdb.common.errors import PdevdbError
from pdevdb.facts.tables import BOOKKEEPING, REVISED_TABLES
from pdevdb.store import Database
from pdevdb.store.ddl import bare_name, full_name
from pdevdb.store.digests import row_digest

WRITABLE = tuple(table for table in REVISED_TABLES if table not in BOOKKEEPING)

_ADD_COLUMN = re.compile(r"\s*ALTER\s+TABLE\s+(\w+)\s+ADD\s+(?!(PRIMARY|UNIQUE|CONSTRAINT|FOREIGN|CHECK)\b)", re.I)
_KIND = duckdb.StatementType
# These change no table that they do not name.
_PLAIN = (_KIND.SELECT, _KIND.INSERT, _KIND.UPDATE, _KIND.DELETE, _KIND.CREATE, _KIND.DROP, _KIND.ALTER)
_OWN_OBJECTS = f"""
    SELECT name, list(sql ORDER BY sql) FROM (
        SELECT {full_name("table_name")} AS name, sql FROM duckdb_tables()
        WHERE temporary OR database_name = current_database()
        UNION ALL
        SELECT {full_name("view_name")}, sql FROM duckdb_views()
        WHERE NOT internal AND (temporary OR database_name = current_database())
    ) WHERE list_contains($names, name) GROUP BY name
"""
_OWN_MACROS = f"""
    SELECT {full_name("function_name")} AS name, list(macro_definition ORDER BY macro_definition)
    FROM duckdb_functions() WHERE NOT internal AND list_contains($names, name) GROUP BY name
"""


def adds_a_column(statement: duckdb.Statement) -> bool:
    """Say whether the statement only gives a table of facts a column of the user's, which changes no fact."""
    match = _ADD_COLUMN.match(statement.query)
    return bool(match and match[1].lower() in WRITABLE)


def tables_at_stake(db: Database, statements: Sequence[duckdb.Statement]) -> list[str]:
    """Return those of pdevdb's tables that the statements could change."""
    tables: list[str] = db.value("SELECT tables FROM pdevdb_format")
    if any(statement.type not in _PLAIN for statement in statements):
        return tables
    words = _words(statements)
    return [table for table in tables if bare_name(table) in words]


@contextmanager
def guarding(db: Database, statements: Sequence[duckdb.Statement]) -> Iterator[None]:
    """Raise an error if the block changes anything of pdevdb's but the rows of facts."""
    [(tables, views)] = db.execute("SELECT tables, views FROM pdevdb_format").fetchall()
    protected = [table for table in tables_at_stake(db, statements) if table not in WRITABLE]
    with_macros = not _words(statements).isdisjoint({"macro", "function"})  # DuckDB is slow to list them.
    definitions = _definitions(db, tables + views, with_macros=with_macros)
    digests = _digests(db, protected)
    yield
    definitions_now = _definitions(db, tables + views, with_macros=with_macros)
    for name in tables + views:
        if definitions_now.get(name) != definitions.get(name):
            kind = "tables" if name in tables else "views"
            raise PdevdbError(
                f"This query would replace, alter or drop {name}, one of pdevdb's own {kind}",
                "Give yours another name. To add a column, start the query with ALTER TABLE name ADD COLUMN.",
            )
    for name, digest in _digests(db, protected).items():
        if digest != digests[name]:
            raise PdevdbError(
                f"This query would change {name}, which pdevdb fills itself",
                "Change the facts that it is made from, or a copy of it under another name.",
            )


def _words(statements: Sequence[duckdb.Statement]) -> set[str]:
    changing = [statement.query for statement in statements if statement.type != _KIND.SELECT]
    return set(re.findall(r"\w+", " ".join(changing).lower()))


def _definitions(db: Database, names: list[str], *, with_macros: bool) -> dict[str, list[str]]:
    query = f"{_OWN_OBJECTS} UNION ALL {_OWN_MACROS}" if with_macros else _OWN_OBJECTS
    return dict(db.connection.execute(query, {"names": names}).fetchall())


def _digests(db: Database, tables: list[str]) -> dict[str, int]:
    return {table: db.value(f"SELECT sum({row_digest('each_row')}) FROM {table} AS each_row") for table in tables}
