"""Save an answer's rows as a file for a spreadsheet."""

from pathlib import Path

import duckdb

from pdevdb.common.errors import PdevdbError
from pdevdb.common.files import new_file
from pdevdb.output.exports import csv_column
from pdevdb.output.workbook import Book
from pdevdb.store import Rows


def check_row_file(path: Path) -> None:
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise PdevdbError(f"Cannot tell how to save {path}", "End the name in .xlsx or .csv.")


def save_rows(rows: Rows, path: Path, *, name: str, overwrite: bool) -> None:
    """Write the rows as CSV, or as a workbook whose worksheet has this name."""
    with new_file(path, overwrite=overwrite) as scratch:
        if path.suffix.lower() == ".xlsx":
            book = Book()
            book.add_table(name, rows)
            book.save(scratch)
            return
        kinds = zip(rows.columns, rows.types, strict=True)
        columns = ", ".join(csv_column(column, kind.id == "varchar") for column, kind in kinds)
        try:
            rows.project(columns).write_csv(str(scratch.absolute()))
        except duckdb.IOException:
            raise PdevdbError(f"Could not write {path}", "Check the folder's permissions and free space.") from None
