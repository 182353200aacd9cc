"""Write xlsx files.

XlsxWriter makes all of a workbook but its rows, which it writes several times more slowly. Saving puts them in.
"""

import io
import math
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from pdevdb.common.errors import PdevdbError
from pdevdb.common.progress import track
from pdevdb.output.cells import Cell, row_template, text_cell, value_cell
from pdevdb.store import Rows

MAX_ROWS = 1_048_576
MADE_UP = "Made-up data: it says nothing about real language."
_MOST_BYTES = 2**31 - 1  # In one worksheet. More would need a kind of archive that not every spreadsheet opens.
_ROWS_AT_ONCE = 2000

# A cell for every column, and the height in points, or None for the usual one.
Row: TypeAlias = tuple[Iterable[Cell], int | None]


class _Body(NamedTuple):
    rows: Iterable[Row]
    n_rows: int
    n_columns: int


class Book:
    """A workbook. Its rows are read only when it is saved, so it takes little memory."""

    def __init__(self) -> None:
        from xlsxwriter import Workbook

        self._packed = io.BytesIO()
        self._frame = Workbook(self._packed, {"in_memory": True})
        self._bodies: dict[str, _Body] = {}  # By the worksheet's name in the archive.
        self._n_styles = 0
        self.bold = self.add_style({"bold": True})

    def add_style(self, look: dict[str, Any]) -> int:
        """Return the number by which cells take this look, which is given as to XlsxWriter."""
        self._n_styles += 1
        self._frame.add_format(look).set_xf_index(self._n_styles)
        return self._n_styles

    def add_worksheet(self, name: str) -> Any:
        """Return a new worksheet of XlsxWriter's to lay out, under the nearest name that Excel allows."""
        allowed = re.sub(r"[\[\]:*?/\\'\x00-\x1f]", "_", name)
        cut = allowed.encode("utf-16-le")[: 2 * 31]  # Excel allows 31 characters, counted in UTF-16.
        return self._frame.add_worksheet(cut.decode("utf-16-le", "ignore"))

    def fill(self, worksheet: Any, rows: Iterable[Row], n_rows: int, n_columns: int) -> None:
        self._bodies[f"xl/worksheets/sheet{worksheet.index + 1}.xml"] = _Body(rows, n_rows, n_columns)

    def add_table(self, name: str, rows: Rows) -> int:
        """Add the rows and count them, going on in a further worksheet whenever one is full."""
        count = len(rows)
        remaining = _table_rows(rows)
        header = [text_cell(title, self.bold) for title in rows.columns]
        room = MAX_ROWS - 1

        def part() -> Iterator[Row]:
            yield header, None
            yield from islice(remaining, room)

        for number in range(math.ceil(count / room) or 1):
            worksheet = self.add_worksheet(f"{name[:26]} {number + 1}" if number else name)
            worksheet.freeze_panes(1, 0)
            for column, title in enumerate(rows.columns):
                worksheet.set_column(column, column, 70 if title in ("text", "definition", "implicature") else 16)
            self.fill(worksheet, part(), 1 + min(room, count - number * room), len(header))
        return count

    def save(self, path: Path) -> None:
        from zipfile import ZIP_DEFLATED, ZipFile

        self._frame.close()
        # The default level takes three times as long, for a file that is a little smaller.
        with ZipFile(self._packed) as frame, ZipFile(path, "w", ZIP_DEFLATED, compresslevel=2) as archive:
            for name in track(frame.namelist(), "Saving the workbook", len(frame.filelist)):
                content = frame.read(name).decode()
                pieces = _with_rows(content, self._bodies[name]) if name in self._bodies else [content]
                with archive.open(name, "w") as member:
                    member.writelines(_within_limit(pieces))


def _table_rows(rows: Rows) -> Iterator[Row]:
    is_time = [kind.id.startswith("time") for kind in rows.types]  # Fetching a time with its zone would need pytz.
    columns = [f"#{n}::VARCHAR" if as_text else f"#{n}" for n, as_text in enumerate(is_time, 1)]
    # Most cells repeat a recent id or score. A list cannot be looked up.
    is_flat = all(kind.id in ("varchar", "double", "integer", "bigint", "boolean") for kind in rows.types)
    cell_of = lru_cache(10_000, typed=True)(value_cell) if is_flat else value_cell
    for record in rows.project(", ".join(columns)).iter_rows():
        yield map(cell_of, record), None


def _with_rows(empty_sheet: str, body: _Body) -> Iterator[str]:
    """Yield the XML of a worksheet that XlsxWriter made without rows, with them."""
    from xlsxwriter.utility import xl_col_to_name

    columns = [xl_col_to_name(column) for column in range(body.n_columns)]
    start, end = empty_sheet.split("<sheetData/>")
    yield re.sub("<dimension .*?/>", f'<dimension ref="A1:{columns[-1]}{body.n_rows}"/>', start) + "<sheetData>"
    row_xml = row_template(columns).format
    lines = (
        row_xml(str(number), f' ht="{height}" customHeight="1"' if height else "", *cells)
        for number, (cells, height) in enumerate(body.rows, 1)
    )
    yield from iter(lambda: "".join(islice(lines, _ROWS_AT_ONCE)), "")
    yield "</sheetData>" + end


def _within_limit(pieces: Iterable[str]) -> Iterator[bytes]:
    size = 0
    for piece in map(str.encode, pieces):
        size += len(piece)
        if size > _MOST_BYTES:
            raise PdevdbError("A worksheet would hold over 2 GB", "Export as CSV or Parquet.")
        yield piece
