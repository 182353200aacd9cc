"""Read the files of schema/ and sql/, and turn their comments into comments in the database.

The `--` lines just above a CREATE describe the object, and a `--:` at the end of a line describes that line's column.
Columns with the same meaning everywhere are described once, in schema/columns.tsv.
"""

import re
from collections.abc import Iterator
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

from duckdb import DuckDBPyConnection

from pdevdb import resources
from pdevdb.store.quoting import quote_name, quote_text

_STATEMENT_END = re.compile(r"^(?:(?!--).)*;[ \t]*(?:--.*)?$", re.MULTILINE)
_CREATE = re.compile(r"^((?:--.*\n)*)CREATE (TABLE|VIEW|MACRO) (\w+)", re.MULTILINE)
_TABLE_COLUMN = re.compile(r"^\s*\"?(\w+).*--: (.*)$", re.MULTILINE)
_VIEW_COLUMN = re.compile(r"(\w+)\"?,?\s*--: (.*)$", re.MULTILINE)


def run_file(connection: DuckDBPyConnection, path: Path) -> None:
    for statement in _statements(path.read_text(encoding="utf-8")):
        connection.execute(statement)
        if created := _CREATE.search(statement):
            header, kind, name = created.groups()
            connection.execute(";".join(_comments(connection, statement, header, kind, name)))


def views_in_order() -> list[Path]:
    """The files of sql/, each after the views and macros that it uses."""
    paths = {path.stem: path for path in sorted(resources.VIEWS.glob("*.sql"))}
    uses = {}
    for name, path in paths.items():
        code = re.sub(r"--.*", "", path.read_text(encoding="utf-8"))
        mentions = {word for pair in re.findall(r"(?:FROM|JOIN)\s+(\w+)|(\w+)\(", code) for word in pair}
        uses[name] = sorted(mentions & paths.keys() - {name})
    return [paths[name] for name in TopologicalSorter(uses).static_order()]


def _statements(script: str) -> Iterator[str]:
    start = 0
    for end in _STATEMENT_END.finditer(script):
        yield script[start : end.end()]
        start = end.end()
    if script[start:].strip():
        yield script[start:]


def _comments(connection: DuckDBPyConnection, statement: str, header: str, kind: str, name: str) -> Iterator[str]:
    description = " ".join(line.removeprefix("--").strip() for line in header.splitlines())
    is_table_macro = kind == "MACRO" and re.search(r"\bAS\s+TABLE\b", statement)
    yield f"COMMENT ON {'MACRO TABLE' if is_table_macro else kind} {name} IS {quote_text(description)}"
    if kind == "MACRO":
        return
    described = _common_columns() | dict((_TABLE_COLUMN if kind == "TABLE" else _VIEW_COLUMN).findall(statement))
    for column in connection.sql(f"FROM {name}").columns:
        if column in described:
            yield f"COMMENT ON COLUMN {name}.{quote_name(column)} IS {quote_text(described[column])}"


@cache
def _common_columns() -> dict[str, str]:
    lines = (resources.SCHEMA / "columns.tsv").read_text(encoding="utf-8").splitlines()
    return dict(line.split("\t") for line in lines[1:])
