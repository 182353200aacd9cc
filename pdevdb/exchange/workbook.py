"""What sheets and exports share: xlsx files in which text stays text."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pdevdb.errors import PdevdbError

MAX_ROWS = 1_048_576
MAX_CELL_LENGTH = 32_767
MADE_UP = "Made-up data: it says nothing about real language."


@contextmanager
def new_workbook(path: Path, *, streamed: bool = False) -> Iterator[Any]:
    """A streamed workbook takes constant memory, and must be written row by row."""
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    workbook = Workbook(path, {"constant_memory": streamed})
    try:
        yield workbook
    finally:
        try:
            workbook.close()  # Also after an error, since this is what removes its temporary files.
        except FileCreateError as error:
            raise error.args[0] from None


def add_worksheet(workbook: Any, name: str) -> Any:
    """Add a worksheet under the nearest name that Excel allows."""
    return workbook.add_worksheet(re.sub(r"[\[\]:*?/\\'\x00-\x1f]", "_", name)[:31])


def write_text(worksheet: Any, row: int, column: int, text: str, style: Any = None) -> None:
    """Write a text cell, which no spreadsheet takes for a formula, a number or a date."""
    if len(text) > MAX_CELL_LENGTH:
        raise PdevdbError(
            f"A text that starts '{text[:30]}' has {len(text):,} characters, and Excel allows {MAX_CELL_LENGTH:,}",
            "Shorten it, or export as CSV or Parquet.",
        )
    if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would copy this into the file as markup.
        worksheet.write_rich_string(row, column, text[0], text[1], text[2:], *([style] if style else []))
    else:
        worksheet.write_string(row, column, text, style)
