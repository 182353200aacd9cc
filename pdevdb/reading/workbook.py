"""Worksheets, as rows of text."""

import datetime
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, cast

import duckdb

from pdevdb.reading.delimited import Row
from pdevdb.reading.faults import Fault, readable_name, unreadable
from pdevdb.reading.formulas import marked_copy
from pdevdb.reading.limits import MAX_WORKBOOK_BYTES

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
BINARY_TABLES = (*WORKBOOKS, ".parquet")
SPREADSHEET_ERROR = "#ERROR!"


class Date(str):
    """A cell that the spreadsheet holds as a date or time."""


class Fraction(str):
    """A cell that is held as a number with decimals, and so may have lost a last zero."""


@dataclass
class Worksheet:
    name: str
    title: str
    sheet: "CalamineSheet"
    merged: list[tuple[tuple[int, int], tuple[int, int]]]
    is_small: bool = True  # DuckDB cannot read it, so it is read in Python at any size.

    def rows(self, width: int | None = None) -> Iterator[Row | Fault]:
        # Below the header, cells merged down a column, as a lemma beside its patterns, all have the top one's value.
        left = self.sheet.start[1] if self.sheet.start else 0
        bottoms = {(top, column - left): bottom for (top, column), (bottom, _) in self.merged if width}
        carried: dict[int, tuple[int, str]] = {}  # For a column: the last row of its merged cell, and the value.
        for index, values in enumerate(self.sheet.iter_rows(preserve_errors=True)):
            cells = [value if type(value) is str else _text(value) for value in cast("list[object]", values)]
            if bottoms:
                for column, cell in enumerate(cells):
                    if (index, column) in bottoms:
                        carried[column] = bottoms[index, column], cell
                for column, (bottom, cell) in carried.items():
                    if bottom >= index:
                        cells[column] = cell
            yield index + 1, cells

    def bulk(self, connection: duckdb.DuckDBPyConnection, skip: int, width: int) -> None:
        return None

    def lines_of(self, ordinals: Iterable[int], skip: int) -> dict[int, int]:
        return {}


def _text(value: object) -> str:
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else Fraction(repr(value))
    if isinstance(value, int):
        return str(value).lower()
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return Date(value)
    return SPREADSHEET_ERROR


def worksheets(path: Path) -> list[Worksheet]:
    """Those that are not empty."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        marked = None
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                if sum(member.file_size for member in archive.infolist()) > MAX_WORKBOOK_BYTES:
                    cause = f"the workbook unpacks to more than {MAX_WORKBOOK_BYTES // 10**6} MB"
                    raise unreadable(str(path), cause, "Save its sheets as CSV.")
                marked = marked_copy(archive)
        with path.open("rb") as file, CalamineWorkbook.from_filelike(marked or file) as book:
            has_merges = path.suffix.lower() != ".ods"
            sheets = [book.get_sheet_by_name(title, load_merged_cells=has_merges) for title in book.sheet_names]
    except (CalamineError, zipfile.BadZipFile, zlib.error) as error:
        remedy = "Save it as xlsx again, with no password and no stray cells far from the table."
        raise unreadable(str(path), f"this is not a workbook that can be read ({error})", remedy) from None
    name = readable_name(str(path))
    return [
        Worksheet(
            f"{name}, sheet {sheet.name}" if len(sheets) > 1 else name,
            sheet.name,
            sheet,
            sheet.merged_cell_ranges if has_merges else [],
        )
        for sheet in sheets
        if sheet.start
    ]
