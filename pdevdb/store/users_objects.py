"""Keep the user's own tables and views working when a migration takes a new name or moves a table."""

import json
import re
from contextlib import suppress
from typing import Any

import duckdb
from duckdb import DuckDBPyConnection

from pdevdb.store.ddl import bare_name, full_name
from pdevdb.store.quoting import quote_name, quote_text

# Quoted names may hold anything, so the query starts at the first AS outside quotes.
_VIEW = re.compile(r'CREATE VIEW ((?:"[^"]*"|[^"])*?) AS (.*)', re.DOTALL)


def make_way(connection: DuckDBPyConnection, wanted: set[str]) -> dict[str, str]:
    """Rename the tables and views that have a wanted name, and return their new names by the old."""
    kinds = dict(
        connection.execute(f"""
            SELECT {full_name("table_name")}, 'TABLE' FROM duckdb_tables() WHERE NOT temporary
            UNION ALL SELECT {full_name("view_name")}, 'VIEW' FROM duckdb_views() WHERE NOT internal
        """).fetchall()
    )
    renamed = {}
    for name in sorted(wanted & kinds.keys()):
        new_name = f"{name}_own"
        while new_name in kinds:
            new_name += "_"
        connection.execute(f"ALTER {kinds[name]} {name} RENAME TO {bare_name(new_name)}")
        renamed[name] = new_name
    return renamed


def repoint_views(connection: DuckDBPyConnection, new_names: dict[str, str], *, ours: set[str]) -> None:
    """Make the user's views read the same tables under their new names."""
    views = connection.execute(f"""
        SELECT {full_name("view_name")}, schema_name, view_name, sql, comment FROM duckdb_views()
        WHERE NOT internal AND NOT temporary
    """).fetchall()
    waiting = []
    for name, schema, view, sql, comment in views:
        statement = None if name in ours else _repointed(connection, sql, new_names)
        if statement:
            described = quote_text(comment) if comment else "NULL"
            waiting.append(f"{statement}; COMMENT ON VIEW {quote_name(schema)}.{quote_name(view)} IS {described}")
    # A view can be replaced only after those that it reads. One that was broken before stays as it was.
    for _ in range(len(waiting)):
        for statement in list(waiting):
            with suppress(duckdb.CatalogException, duckdb.BinderException):
                connection.execute(statement)
                waiting.remove(statement)


def _repointed(connection: DuckDBPyConnection, sql: str, new_names: dict[str, str]) -> str | None:
    """Return a statement that replaces the view, or None if it reads none of the tables."""
    match = _VIEW.fullmatch(sql)
    if not match:
        return None
    heading, query = match.groups()
    [(parsed,)] = connection.execute("SELECT json_serialize_sql(?::VARCHAR)", [query]).fetchall()
    defined_inside = {name.lower() for name in re.findall(r'(\w+)"? AS (?:NOT )?(?:MATERIALIZED )?\(', query)}

    def repoint(node: dict[str, Any]) -> dict[str, Any]:
        if node.get("type") != "BASE_TABLE" or node["schema_name"] not in ("", "main"):
            return node
        name = node["table_name"].lower()
        if name not in new_names or name in defined_inside:
            return node
        path = new_names[name].split(".")
        schema = path[0] if len(path) > 1 else ""
        names = {"schema_name": schema, "table_name": path[-1], "qualified_name": {"path": path}}
        return node | names | {"alias": node["alias"] or name}

    changed = json.loads(parsed, object_hook=repoint)
    if changed == json.loads(parsed):
        return None
    [(query,)] = connection.execute("SELECT json_deserialize_sql(?::JSON)", [json.dumps(changed)]).fetchall()
    return f"CREATE OR REPLACE VIEW {heading} AS {query}"
