"""The ways to split a file into cells."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Protocol

from duckdb import DuckDBPyConnection

from pdevdb.reading.delimited import DelimitedText, Row
from pdevdb.reading.faults import Fault, unreadable
from pdevdb.reading.limits import MAX_TITLE_ROWS
from pdevdb.reading.parquet import Parquet
from pdevdb.reading.sketch_text import SketchText, is_sketch_text
from pdevdb.reading.text import text_lines
from pdevdb.reading.workbook import WORKBOOKS, worksheets


class Grid(Protocol):
    """Cells of text, before anything is known of their meaning."""

    @property
    def name(self) -> str: ...
    @property
    def is_small(self) -> bool: ...
    def rows(self, width: int | None = None) -> Iterator[Row | Fault]: ...
    def bulk(self, connection: DuckDBPyConnection, skip: int, width: int) -> str | None: ...
    def lines_of(self, ordinals: Iterable[int], skip: int) -> dict[int, int]: ...


def open_grids(path: Path, encoding: str | None) -> list[list[Grid]]:
    """For each table of the file, the grids that it may be: a text file has one for each separator."""
    if path.suffix.lower() in WORKBOOKS:
        return [[sheet] for sheet in worksheets(path)] or [[]]
    if path.suffix.lower() == ".parquet":
        return [[Parquet(path)]]
    lines = list(islice(text_lines(path, encoding), MAX_TITLE_ROWS))
    if is_sketch_text(lines):
        return [[SketchText(path, encoding)]]
    head = "\n".join(lines)
    if head.count("\0") > len(head) / 10:
        raise unreadable(str(path), "this is not UTF-8 text", "If it is UTF-16, add --encoding utf-16.")
    separators = [separator for separator in "\t;," if separator in head] or [","]
    return [[DelimitedText(path, separator, encoding) for separator in separators]]
