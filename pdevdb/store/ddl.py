"""Read the files of schema/ and sql/, and turn their comments into comments in the database.

The `--` lines just above a CREATE describe the object, and a `--:` at the end of a line describes that line's column.
Columns with the same meaning everywhere are described once, in schema/columns.tsv.
"""

import re
from collections.abc import Iterable, Iterator
from graphlib import TopologicalSorter
from pathlib import Path

from duckdb import DuckDBPyConnection

from pdevdb import resources
from pdevdb.store.quoting import quote_name, quote_text

# A statement ends with the first line that has a semicolon outside comments and strings.
_CREATE = re.compile(r"^((?:--.*\n)*)CREATE (TABLE|VIEW|MACRO) (\w+)((?:--.*|'[^']*'|[^;])*+;.*)", re.MULTILINE)
_TABLE_COLUMN = re.compile(r"^\s*\"?(\w+).*--: (.*)$", re.MULTILINE)
_VIEW_COLUMN = re.compile(r"(\w+)\"?,?\s*--: (.*)$", re.MULTILINE)


def run_files(connection: DuckDBPyConnection, paths: Iterable[Path]) -> None:
    script = _script(paths)
    connection.execute(script)
    connection.execute(";".join(_comments(connection, script)))


def lend_views(connection: DuckDBPyConnection) -> None:
    """Give one connection today's views and macros, which hide those of a file that cannot be updated."""
    connection.execute(re.sub(r"(?m)^CREATE ", "CREATE TEMP ", _script(views_in_order())))


def _script(paths: Iterable[Path]) -> str:
    return "\n;\n".join(path.read_text(encoding="utf-8") for path in paths)


def views_in_order() -> list[Path]:
    """The files of sql/, each after the views and macros that it uses."""
    paths = {path.stem: path for path in sorted(resources.VIEWS.glob("*.sql"))}
    uses = {}
    for name, path in paths.items():
        code = re.sub(r"--.*", "", path.read_text(encoding="utf-8"))
        mentions = {word for pair in re.findall(r"(?:FROM|JOIN)\s+(\w+)|(\w+)\(", code) for word in pair}
        uses[name] = sorted(mentions & paths.keys() - {name})
    return [paths[name] for name in TopologicalSorter(uses).static_order()]


def _comments(connection: DuckDBPyConnection, script: str) -> Iterator[str]:
    columns = "SELECT table_name, list(column_name) FROM duckdb_columns() WHERE schema_name = 'main' GROUP BY ALL"
    columns_of = dict(connection.execute(columns).fetchall())
    common = dict(line.split("\t") for line in (resources.SCHEMA / "columns.tsv").read_text("utf-8").splitlines()[1:])
    for header, kind, name, body in _CREATE.findall(script):
        if kind != "MACRO" and name not in columns_of:  # a later migration dropped it
            continue
        description = " ".join(line.removeprefix("--").strip() for line in header.splitlines())
        is_table_macro = kind == "MACRO" and re.search(r"\bAS\s+TABLE\b", body)
        yield f"COMMENT ON {'MACRO TABLE' if is_table_macro else kind} {name} IS {quote_text(description)}"
        described = common | dict((_TABLE_COLUMN if kind == "TABLE" else _VIEW_COLUMN).findall(body))
        for column in described.keys() & columns_of.get(name, []) if kind != "MACRO" else ():
            yield f"COMMENT ON COLUMN {name}.{quote_name(column)} IS {quote_text(described[column])}"
