"""Parquet files, as rows of text."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import duckdb

from pdevdb.reading.delimited import Row, is_open_to_duckdb, path_literal
from pdevdb.reading.faults import Fault, readable_name, unreadable
from pdevdb.reading.limits import MAX_CELL, SMALL_FILE_BYTES
from pdevdb.reading.workbook import Fraction

_ROW_NAMES = re.compile(r"__index_level_\d+__")  # pandas' name for an index that has none.
_FLOATING = ("double", "float", "decimal")


class Layout(NamedTuple):
    names: list[str]
    as_text: str  # SQL for the columns c0, c1, ...
    nested: list[int]  # The columns of lists or records.
    floating: list[int]  # The columns of numbers that may have decimals.


@dataclass
class Parquet:
    """The column names count as line 1, as they would in a CSV file."""

    path: Path

    @property
    def name(self) -> str:
        return readable_name(str(self.path))

    @property
    def is_small(self) -> bool:
        return self.path.stat().st_size <= SMALL_FILE_BYTES // 10  # It is compressed.

    @cached_property
    def layout(self) -> Layout:
        if not is_open_to_duckdb(self.path):
            remedy = "Rename the file, or its folder, in plain letters."
            raise unreadable(self.name, "a Parquet file can be read only if its path is UTF-8", remedy)
        with self._reading() as connection:
            source = self._source(hive=False)
            stored = connection.sql(f"FROM {source}")
            # A table that is split by a column has that column only in its folders' names, such as annotator=Ann.
            if "=" in self.path.absolute().parent.name:
                split = connection.sql(f"FROM {self._source(hive=True)}")
                if len(split.columns) > len(stored.columns):
                    source, stored = self._source(hive=True), split
            columns = enumerate(zip(stored.columns, stored.types, strict=True), 1)
            kept = [(f"#{n}", name, kind.id) for n, (name, kind) in columns if not _ROW_NAMES.fullmatch(name)]
        cells = ", ".join(f"{_as_text(cell, kind)} AS c{n}" for n, (cell, _, kind) in enumerate(kept))
        return Layout(
            names=[name for _, name, _ in kept],
            as_text=f"(SELECT {cells} FROM {source})",
            nested=[n for n, (*_, kind) in enumerate(kept) if kind in ("list", "array", "struct", "map")],
            floating=[n for n, (*_, kind) in enumerate(kept) if kind in _FLOATING],
        )

    def rows(self, width: int | None = None) -> Iterator[Row | Fault]:
        yield 1, self.layout.names
        with self._reading() as connection:
            for line, values in enumerate(connection.sql(f"FROM {self.layout.as_text}").iter_rows(), 2):
                cells = [value or "" for value in values]
                for index in self.layout.floating:
                    if "." in cells[index]:
                        cells[index] = Fraction(cells[index])
                yield line, cells

    def has_fractions(self, columns: Iterable[int]) -> bool:
        """Tell whether any of these columns holds a number with decimals."""
        tests = [f"contains(c{index}, '.')" for index in columns if index in self.layout.floating]
        if not tests:
            return False
        with self._reading() as connection:
            return bool(connection.sql(f"FROM {self.layout.as_text} WHERE {' OR '.join(tests)} LIMIT 1").fetchall())

    def bulk(self, connection: duckdb.DuckDBPyConnection, skip: int, width: int) -> str | None:
        if skip > 1:  # Further rows belong to the header.
            return None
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
    if kind in _FLOATING:  # pandas stores whole numbers as floats in a column with gaps.
        return rf"regexp_replace({cell}::VARCHAR, '\.0+$|(\.\d*[1-9])0+$|^-?nan$', '\1')"
    return f"{cell}::VARCHAR"
