"""Export one table or view, or all of a study's facts in the form that `load` reads back."""

from contextlib import ExitStack
from difflib import get_close_matches
from pathlib import Path
from typing import get_args

import duckdb

from pdevdb.common.choices import ExportFormat, check_choice
from pdevdb.common.errors import PdevdbError
from pdevdb.common.files import new_file
from pdevdb.common.progress import track
from pdevdb.facts.tables import FACT_TABLES
from pdevdb.output.cells import text_cell
from pdevdb.output.workbook import MADE_UP, Book
from pdevdb.store import Database, Rows, quote_name, quote_text
from pdevdb.store.ddl import DETAIL, bare_name
from pdevdb.store.results import stale_stages

FORMATS = get_args(ExportFormat)
# Lemmas, slots and results are left out: loading and analysing make them again.
STUDY_TABLES = ("study", *(fact.table for fact in FACT_TABLES))
# What to select from a table that would not load back as it is. A column `earlier` or `pinned` shows a table's kind.
_FOR_LOADING = {
    "kwic_feature": "* REPLACE (coalesce(opacity, 'NA') AS opacity)",  # An empty cell would mean "none".
    "detail.pinned_example": "*, true AS pinned",
    "detail.wording": "* EXCLUDE (revision)",  # The revisions are not exported.
    "detail.given_rating": "*, true AS earlier",
    "detail.given_best_pattern": "*, true AS earlier",
    "detail.given_extra_value": "*, true AS earlier",
}
_ID_COLUMNS = ("kwic_id", "pattern_id", "pattern_a", "pattern_b")


def export(
    db: Database, path: Path, *, table: str | None = None, format: str | None = None, overwrite: bool = False
) -> Rows:
    """Write `table` to a file, or the whole study to a workbook or a folder. Gives a row per table written."""
    format, is_file = _choose_format(path, format)
    if table is None and is_file and format != "xlsx":
        raise PdevdbError(
            f"A {format} file holds one table", "Name it with --table, or give a folder to export the whole study."
        )
    if not is_file and path.is_file():
        raise PdevdbError(f"{path} is a file", f"Give a folder, or a name that ends in .{format}.")
    tables = STUDY_TABLES if table is None else (_find_table(db, table),)
    if table is None and format == "xlsx" and not is_file:
        path, is_file = path / "study.xlsx", True
    files = {name: path if is_file else path / f"{Path(_short(name)).name}.{format}" for name in tables}
    if any(file.exists() and file.samefile(db.path) for file in files.values()):
        raise PdevdbError(f"{db.path} is the study itself", "Export under another name.")

    with ExitStack() as together:  # No file is moved into place until all are written.
        scratch = {
            file: together.enter_context(new_file(file, overwrite=overwrite)) for file in dict.fromkeys(files.values())
        }
        if format == "xlsx":
            counts = _write_workbook(db, tables, scratch[files[tables[0]]])
        else:
            counts = [_copy(db, name, scratch[files[name]], format) for name in track(tables, "Exporting", len(tables))]
    return db.rows({"table": tables, "rows": counts, "file": [str(file) for file in files.values()]})


def _choose_format(path: Path, format: str | None) -> tuple[str, bool]:
    """Give the format, and whether the path names a file rather than a folder."""
    suffix = "" if path.is_dir() else path.suffix.lower().removeprefix(".")
    format = format.lower() if format else None
    check_choice("format", format, FORMATS)
    if suffix in FORMATS:
        if format and format != suffix:
            raise PdevdbError(f"{path} is not a name for a {format} file", "Change its ending, or leave out --format.")
        return suffix, True
    if suffix.isalpha() and not format:
        raise PdevdbError(
            f"Cannot export to a .{suffix} file", "End the name in .csv, .parquet or .xlsx, or give a folder."
        )
    return format or "csv", False


def _find_table(db: Database, table: str) -> str:
    """Return the table's own name. One in the schema `detail` may be given with or without that prefix."""
    names = {name.lower(): name for name in _names_in(db, DETAIL) + _names_in(db, "main")}
    wanted = table.lower().removeprefix(f"{DETAIL}.")
    if wanted not in names:
        near = "".join(f"Did you mean {name}? " for name in get_close_matches(wanted, names, n=1))
        raise PdevdbError(f"There is no table or view named {table}", f'{near}`pdevdb sql "SHOW TABLES"` lists them.')
    name = names[wanted]
    if stale_stages(db, name):
        raise PdevdbError(f"{name} is out of date", "Run `pdevdb analyze`, or the command that made it, first.")
    return name


def _names_in(db: Database, schema: str) -> list[str]:
    query = "SELECT table_name FROM information_schema.tables WHERE table_schema = ? AND table_catalog <> 'temp'"
    return [name for (name,) in db.execute(query, schema).fetchall()]


def _short(table: str) -> str:
    """Return the name of the table's file or worksheet."""
    return bare_name(table) if table in STUDY_TABLES else table


def _qualified(db: Database, table: str) -> str:
    """Return the table's name as SQL, with its schema."""
    if table in STUDY_TABLES:
        return table
    schema = "main" if table in _names_in(db, "main") else DETAIL
    return f"{schema}.{quote_name(table)}"


def _source(db: Database, table: str) -> str:
    """What to select from. pdevdb's own views have no order, so they are given one."""
    source = _qualified(db, table)
    if table in _FOR_LOADING:
        return f"(SELECT {_FOR_LOADING[table]} FROM {source})"
    columns = db.sql(f"FROM {source}").columns
    own_views = map(bare_name, db.value("SELECT views FROM pdevdb_format"))
    if "lemma" in columns and table in own_views:
        # In a subquery, DuckDB makes the key once for each distinct id.
        keys = [f"(SELECT natural_key({column}))" for column in _ID_COLUMNS if column in columns]
        return f"{source} ORDER BY {', '.join(['lemma', *keys, 'COLUMNS(*)'])}"
    return source


def _copy(db: Database, table: str, path: Path, format: str) -> int:
    columns = "*"
    if format == "csv":
        rows = db.sql(f"FROM {_source(db, table)}")
        columns = ", ".join(
            csv_column(name, kind.id in ("varchar", "enum"))
            for name, kind in zip(rows.columns, rows.types, strict=True)
        )
    query = f"SELECT {columns} FROM (FROM {_source(db, table)})"
    try:
        return int(db.value(f"COPY ({query}) TO {quote_text(str(path.absolute()))} (FORMAT {format})"))
    except duckdb.IOException:
        raise PdevdbError(
            f"Could not write {table} to {path.parent.absolute()}", "Check its permissions and the free space."
        ) from None


def csv_column(name: str, is_text: bool) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula. `load` takes it off again."""
    column = quote_name(name)
    if is_text:
        column = f"regexp_replace({column}::VARCHAR, '^''*[=+@-]', '''\\0')"
    header = f"'{name}" if name.startswith(tuple("=+@-")) else name
    return f"{column} AS {quote_name(header)}"


def _write_workbook(db: Database, tables: tuple[str, ...], path: Path) -> list[int]:
    book = Book()
    counts = [book.add_table(_short(table), db.sql(f"FROM {_source(db, table)}")) for table in tables]
    if db.value("SELECT made_up FROM study") and tables[0].lower() != "readme":
        book.fill(book.add_worksheet("README"), [([text_cell(MADE_UP)], None)], 1, 1)
    book.save(path)
    return counts
