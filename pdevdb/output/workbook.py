"""Write xlsx files in which text stays text and numbers keep their digits."""

import io
import json
import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path
from typing import Any

from pdevdb.common.errors import PdevdbError
from pdevdb.reading.limits import MAX_CELL
from pdevdb.store import Rows

MAX_ROWS = 1_048_576
MADE_UP = "Made-up data: it says nothing about real language."


@contextmanager
def new_workbook(path: Path, *, streamed: bool = False) -> Iterator[Any]:
    """A streamed workbook takes constant memory, and must be written row by row. Any other needs no scratch files."""
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    # On a full disk, XlsxWriter would leave its archive open, and Python would later print a traceback for that.
    packed = io.BytesIO()
    workbook = Workbook(packed, {"constant_memory": streamed, "in_memory": not streamed})
    try:
        yield workbook
    finally:
        try:
            workbook.close()  # Also after an error, since this is what removes its temporary files.
        except FileCreateError as error:
            raise error.args[0] from None
    path.write_bytes(packed.getbuffer())


def add_worksheet(workbook: Any, name: str) -> Any:
    """Add a worksheet under the nearest name that Excel allows."""
    allowed = re.sub(r"[\[\]:*?/\\'\x00-\x1f]", "_", name)
    cut = allowed.encode("utf-16-le")[: 2 * 31]  # Excel allows 31 characters, counted in UTF-16.
    return workbook.add_worksheet(cut.decode("utf-16-le", "ignore"))


def write_text(worksheet: Any, row: int, column: int, text: str, style: Any = None) -> None:
    """Write a text cell, which no spreadsheet takes for a formula, a number or a date."""
    if len(text) > MAX_CELL:
        raise PdevdbError(
            f"A text that starts '{text[:30]}' has {len(text):,} characters, and Excel allows {MAX_CELL:,}",
            "Shorten it, or export as CSV or Parquet.",
        )
    if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would copy this into the file as markup.
        worksheet.write_rich_string(row, column, text[0], text[1], text[2:], *([style] if style else []))
    else:
        worksheet.write_string(row, column, text, style)


def write_table(workbook: Any, table: str, rows: Rows) -> int:
    """Write the rows and count them, going on in a further worksheet whenever one is full."""
    header = rows.columns
    bold = workbook.add_format({"bold": True})
    times = [kind.id.startswith("time") for kind in rows.types]  # Fetching a time with its zone would need pytz.
    rows = rows.project(", ".join(f"#{n}::VARCHAR" if is_time else f"#{n}" for n, is_time in enumerate(times, 1)))

    def start_worksheet(name: str) -> Any:
        worksheet = add_worksheet(workbook, name)
        worksheet.freeze_panes(1, 0)
        for column, title in enumerate(header):
            worksheet.set_column(column, column, 70 if title in ("text", "definition", "implicature") else 16)
            write_text(worksheet, 0, column, title, bold)
        return worksheet

    writers = [write_text if kind.id == "varchar" else _write_cell for kind in rows.types]
    worksheet = start_worksheet(table)
    count = 0
    for record in rows.iter_rows():
        part, row = divmod(count, MAX_ROWS - 1)
        if part and not row:
            worksheet = start_worksheet(f"{table[:26]} {part + 1}")
        for column, value in enumerate(record):
            if value is not None:
                writers[column](worksheet, row + 1, column, value)
        count += 1
    return count


class _EveryDigit(float):
    """XlsxWriter formats a number to 16 digits, and a double can need 17."""

    def __format__(self, _: str) -> str:
        return repr(self).removesuffix(".0")


def _write_cell(worksheet: Any, row: int, column: int, value: object) -> None:
    if isinstance(value, bool):
        worksheet.write_boolean(row, column, value)
    elif isinstance(value, int) and abs(value) < 1e15:  # Excel keeps 15 digits of a longer whole number.
        worksheet.write_number(row, column, value)
    elif isinstance(value, float | Decimal) and math.isfinite(value):
        worksheet.write_number(row, column, _EveryDigit(value))
    elif isinstance(value, list | dict):
        write_text(worksheet, row, column, json.dumps(value, ensure_ascii=False, default=str))
    else:
        write_text(worksheet, row, column, str(value))
