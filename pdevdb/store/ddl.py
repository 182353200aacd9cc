"""Read the definitions in schema/ and sql/, and turn their comments into comments in the database.

The `--` lines just above a CREATE describe the object, and a `--:` at the end of a line describes that line's column.
Columns with the same meaning everywhere are described once, in schema/columns.tsv.
"""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from graphlib import TopologicalSorter
from pathlib import Path
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from pdevdb.common import resources
from pdevdb.store.quoting import quote_name, quote_text

DETAIL = "detail"  # The schema of caches, weights, helpers and history, which SHOW TABLES leaves out.

# A statement ends with the first line that has a semicolon outside comments and strings.
_CREATE = re.compile(
    r"^(?P<header>(?:--.*\n)*)"
    r"(?P<sql>CREATE (?P<kind>TABLE|VIEW|MACRO) (?P<name>[\w.]+)(?:--.*|'[^']*'|[^;])*+;.*)",
    re.MULTILINE,
)
_TABLE_COLUMN = re.compile(r"^\s*\"?(\w+).*--: (.*)$", re.MULTILINE)
_VIEW_COLUMN = re.compile(r"(\w+)\"?,?\s*--: (.*)$", re.MULTILINE)
_USED_NAME = re.compile(r"(?:FROM|JOIN)\s+([\w.]+)|(detail\.\w+)|(\w+)\(")


class Definition(NamedTuple):
    kind: str  # TABLE, VIEW or MACRO
    name: str  # with its schema, unless that is main
    description: str
    sql: str


def table_files() -> list[Path]:
    return sorted(resources.SCHEMA.glob("*.sql"))


def view_files() -> list[Path]:
    return sorted(resources.VIEWS.rglob("*.sql"))


def tables() -> list[Definition]:
    return list(_read(table_files()))


def views(wanted: Iterable[str] | None = None) -> list[Definition]:
    """Return all views and macros, or those `wanted` and all that they rest on. Each is after those that it uses."""
    by_name = {view.name: view for view in _read(view_files())}
    uses = {}
    waiting = deque(by_name if wanted is None else wanted)
    while waiting:
        name = waiting.popleft()
        code = re.sub(r"--.*", "", by_name[name].sql)
        mentioned = {word for words in _USED_NAME.findall(code) for word in words}
        uses[name] = sorted((mentioned & by_name.keys()) - {name})
        waiting += [used for used in uses[name] if used not in uses and used not in waiting]
    return [by_name[name] for name in TopologicalSorter(uses).static_order()]


def create(connection: DuckDBPyConnection, definitions: Iterable[Definition]) -> None:
    connection.execute(f"CREATE SCHEMA IF NOT EXISTS {DETAIL}")
    for definition in definitions:
        connection.execute(definition.sql)


def add_comments(connection: DuckDBPyConnection, definitions: Iterable[Definition]) -> None:
    columns_of = dict(
        connection.execute(f"""
            SELECT {full_name("table_name")}, list(column_name) FROM duckdb_columns()
            WHERE database_name = current_database() GROUP BY ALL
        """).fetchall()
    )
    lines = (resources.SCHEMA / "columns.tsv").read_text("utf-8").splitlines()
    common = dict(line.split("\t") for line in lines[1:])
    statements = []
    for kind, name, description, sql in definitions:
        is_table_macro = kind == "MACRO" and re.search(r"\bAS\s+TABLE\b", sql)
        statements.append(f"COMMENT ON {'MACRO TABLE' if is_table_macro else kind} {name} IS {quote_text(description)}")
        if kind == "MACRO":
            continue
        column_comment = _TABLE_COLUMN if kind == "TABLE" else _VIEW_COLUMN
        meanings = common | dict(column_comment.findall(sql))
        for column in meanings.keys() & columns_of[name]:
            statements.append(f"COMMENT ON COLUMN {name}.{quote_name(column)} IS {quote_text(meanings[column])}")
    connection.execute(";".join(statements))


def full_name(column: str) -> str:
    """Return SQL for an object's name as definitions write it, from a row of duckdb_tables() or its kin."""
    return f"lower(CASE WHEN schema_name = 'main' THEN {column} ELSE schema_name || '.' || {column} END)"


def bare_name(name: str) -> str:
    """Return the name without its schema."""
    return name.rpartition(".")[2]


def _read(paths: Iterable[Path]) -> Iterator[Definition]:
    for path in paths:
        for match in _CREATE.finditer(path.read_text(encoding="utf-8")):
            header = [line.removeprefix("--").strip() for line in match["header"].splitlines()]
            yield Definition(match["kind"], match["name"], " ".join(header), match["sql"])
