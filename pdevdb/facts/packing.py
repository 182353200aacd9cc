"""Rows of any fact table in one shape, as the history and the record of sources keep them.

A packed row has the table's ids in columns of their own, and its other cells as JSON. A *block* is all of a table's
rows for one lemma and annotator. Where a whole block is meant, one row with its size stands for it.
"""

import json
from collections.abc import Iterable
from typing import NamedTuple

from pdevdb.store import Database, quote_name, quote_text
from pdevdb.store.ddl import full_name
from pdevdb.store.digests import row_digest

# Where each id is kept in a packed row.
_PLACES = {
    "lemma": "lemma",
    "kwic_id": "kwic_id",
    "pattern_id": "pattern_id",
    "pattern_a": "pattern_id",
    "pattern_b": "pattern_b",
    "annotator": "annotator",
}


class Column(NamedTuple):
    name: str
    type: str
    default: str | None  # SQL, for a column that cannot be NULL.


class Shape:
    """A table's columns as the file has them, so that any which a user has added are kept too."""

    def __init__(self, columns: Iterable[Column]) -> None:
        columns = list(columns)
        self.names = [quote_name(column.name) for column in columns]
        self._ids = [column.name for column in columns if column.name in _PLACES]
        self._cells = [column for column in columns if column.name not in _PLACES]
        self.has_lemma = "lemma" in self._ids
        self._block = [name for name in ("lemma", "annotator") if name in self._ids]

    @property
    def digest(self) -> str:
        """SQL for the digest of a row of the table."""
        return row_digest(", ".join(self.names))

    @property
    def block(self) -> str:
        """SQL for the two columns that name a row's block."""
        names = ("lemma", "annotator")
        return ", ".join(name if name in self._block else f"NULL::VARCHAR AS {name}" for name in names)

    def same_block(self, one: str, other: str) -> str:
        # A lemma is never NULL, and with = DuckDB passes over the other lemmas' rows unread.
        equals = {"lemma": "=", "annotator": "IS NOT DISTINCT FROM"}
        return " AND ".join(f"{one}.{name} {equals[name]} {other}.{name}" for name in self._block) or "true"

    def same_row(self, one: str, other: str) -> str:
        return " AND ".join(f"{one}.{name} IS NOT DISTINCT FROM {other}.{name}" for name in self.names)

    @property
    def packed(self) -> str:
        """SQL that selects a row of the table as a packed row."""
        ids = [f"{name} AS {_PLACES[name]}" for name in self._ids]
        pairs = ", ".join(f"{quote_text(cell.name)}: {quote_name(cell.name)}" for cell in self._cells)
        cells = f"to_json({{{pairs}}})::VARCHAR" if pairs else "'{}'"
        return ", ".join([*ids, f"{cells} AS cells"])

    @property
    def unpacked(self) -> str:
        """SQL that selects a packed row as a row of the table. A column that is newer than it has its default."""
        selected = [f"{_PLACES[name]} AS {name}" for name in self._ids]
        structure = quote_text(json.dumps({cell.name: cell.type for cell in self._cells}))
        for cell in self._cells:
            value = f"struct_extract(from_json(cells, {structure}), {quote_text(cell.name)})"
            selected.append(f"coalesce({value}, {cell.default or 'NULL'}) AS {quote_name(cell.name)}")
        return ", ".join(selected)


def shapes(db: Database, tables: Iterable[str]) -> dict[str, Shape]:
    columns: dict[str, list[Column]] = {table: [] for table in tables}
    rows = db.execute(f"""
        SELECT {full_name("table_name")}, column_name, data_type, if(is_nullable, NULL, column_default)
        FROM duckdb_columns() WHERE database_name = current_database() AND NOT internal ORDER BY column_index
    """)
    for table, *column in rows.fetchall():
        if table in columns:
            columns[table].append(Column(*column))
    return {table: Shape(found) for table, found in columns.items()}
