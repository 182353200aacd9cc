"""Parquet files, as rows of text."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import duckdb

from pdevdb.reading.delimited import Row, path_literal
from pdevdb.reading.faults import Fault, unreadable
from pdevdb.reading.limits import MAX_CELL

_ROW_NAMES = re.compile(r"__index_level_\d+__")  # pandas' name for an index that has none.


class Layout(NamedTuple):
    names: list[str]
    as_text: str  # SQL for the columns c0, c1, ...
    nested: list[int]  # The columns of lists or records.


@dataclass
class Parquet:
    """The column names count as line 1, as they would in a CSV file."""

    path: Path

    @property
    def name(self) -> str:
        return str(self.path)

    @cached_property
    def layout(self) -> Layout:
        # A table that is split by a column has that column only in its folders' names, such as annotator=Ann.
        sources = [self._source(hive=False)]
        if "=" in self.path.absolute().parent.name:
            sources.append(self._source(hive=True))
        with self._reading() as connection:
            stored, source = max(((connection.sql(f"FROM {s}"), s) for s in sources), key=lambda s: len(s[0].columns))
            columns = enumerate(zip(stored.columns, stored.types, strict=True), 1)
            kept = [(f"#{n}", name, kind.id) for n, (name, kind) in columns if not _ROW_NAMES.fullmatch(name)]
        cells = ", ".join(f"{_as_text(cell, kind)} AS c{n}" for n, (cell, _, kind) in enumerate(kept))
        nested = [n for n, (*_, kind) in enumerate(kept) if kind in ("list", "array", "struct", "map")]
        return Layout([name for _, name, _ in kept], f"(SELECT {cells} FROM {source})", nested)

    def rows(self, width: int | None = None) -> Iterator[Row | Fault]:
        yield 1, self.layout.names
        with self._reading() as connection:
            for line, cells in enumerate(connection.sql(f"FROM {self.layout.as_text}").iter_rows(), 2):
                yield line, [cell or "" for cell in cells]

    def bulk(self, connection: duckdb.DuckDBPyConnection, skip: int, width: int) -> str | None:
        try:
            with connection.cursor() as probe:  # An error would end the caller's transaction.
                longest = probe.execute(f"SELECT max(strlen(COLUMNS(*))) FROM {self.layout.as_text}").fetchall()[0]
        except duckdb.Error:
            return None
        return self.layout.as_text if all((length or 0) <= MAX_CELL for length in longest) else None

    def lines_of(self, ordinals: Iterable[int], skip: int) -> dict[int, int]:
        return {ordinal: ordinal + skip for ordinal in ordinals}

    def _source(self, *, hive: bool) -> str:
        options = f"hive_partitioning = {hive}, hive_types_autocast = false"
        return f"read_parquet({path_literal(self.path)}, {options})"

    @contextmanager
    def _reading(self) -> Iterator[duckdb.DuckDBPyConnection]:
        try:
            with duckdb.connect() as connection:
                yield connection
        except (duckdb.Error, UnicodeError) as error:
            cause = f"this is not a Parquet file that can be read ({str(error).splitlines()[0]})"
            raise unreadable(self.name, cause, "Export it again.") from None


def _as_text(cell: str, kind: str) -> str:
    if kind == "blob":  # A cast would escape each letter that is not ASCII.
        return f"coalesce(try(decode({cell})), {cell}::VARCHAR)"
    if kind in ("double", "float", "decimal"):  # pandas stores whole numbers as floats in a column with gaps.
        return rf"regexp_replace({cell}::VARCHAR, '\.0+$|(\.\d*[1-9])0+$|^-?nan$', '\1')"
    return f"{cell}::VARCHAR"
