"""Write docs/schema.md from a new file's comments, and docs/commands.md from each command's --help."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typer

from pdevdb.cli import app
from pdevdb.store import Database
from pdevdb.store.ddl import full_name

MARK = "<!-- Written by `make docs`. Change the source, not this page. -->"


def schema_page() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder, Database(Path(folder, "new.duckdb"), create=True) as db:
        version = db.value("SELECT version FROM pdevdb_format")
        objects = db.execute(f"""
            SELECT {full_name("table_name")}, 'Table', comment FROM duckdb_tables()
            UNION ALL SELECT {full_name("view_name")}, 'View', comment FROM duckdb_views() WHERE NOT internal
            UNION ALL SELECT {full_name("function_name")}, 'Macro', comment FROM duckdb_functions() WHERE NOT internal
            ORDER BY 1
        """).fetchall()
        keys = f"""
            SELECT {full_name("table_name")}, constraint_column_names FROM duckdb_constraints()
            WHERE constraint_type = 'PRIMARY KEY'
        """
        key_of = dict(db.execute(keys).fetchall())
        columns = db.records(f"""
            SELECT *, {full_name("table_name")} AS name FROM duckdb_columns() WHERE NOT internal ORDER BY column_index
        """)
    yield f"# Schema\n\n{MARK}\n\nFormat version {version}. The same descriptions are in the file, as comments.\n"
    for kind in ("Table", "View", "Macro"):
        yield (
            f"**{kind}s:** "
            + ", ".join(f"[{name}](#{name.replace('.', '')})" for name, its, _ in objects if its == kind)
            + "\n"
        )
    for name, kind, comment in objects:
        key = f" Key: {', '.join(key_of[name])}." if name in key_of else ""
        yield f"## {name}\n\n{kind}. {comment}{key}\n"
        rows = [
            f"| `{column['column_name']}` | {column['data_type']} | {column['comment']}".rstrip() + " |\n"
            for column in columns
            if column["name"] == name
        ]
        if rows:
            yield "| Column | Type | Meaning |\n|---|---|---|\n" + "".join(rows)


def commands_page() -> Iterator[str]:
    yield f"# Commands\n\n{MARK}\n"
    yield "Rows go to standard output and all else to standard error. A command that fails exits with a code above 0.\n"
    yield from _help("pdevdb", typer.main.get_command(app))


def _help(name: str, command: Any) -> Iterator[str]:
    context = command.context_class(command, info_name=name, terminal_width=100, max_content_width=100)
    yield f"## {name}\n\n```text\n{command.get_help(context)}\n```\n"
    for child in command.list_commands(context) if hasattr(command, "commands") else ():
        yield from _help(f"{name} {child}", command.commands[child])


def pages() -> dict[Path, str]:
    folder = Path(__file__).parent
    return {folder / "schema.md": "\n".join(schema_page()), folder / "commands.md": "\n".join(commands_page())}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8", newline="\n")
