"""One table of a file, and its rows."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from pdevdb.common.wording import counted
from pdevdb.reading.columns import is_wsd, tagger_in
from pdevdb.reading.delimited import Row
from pdevdb.reading.faults import Fault, LoadError
from pdevdb.reading.formulas import UNCALCULATED, uncalculated
from pdevdb.reading.grids import Grid
from pdevdb.reading.kinds import Kind
from pdevdb.reading.limits import MAX_CELL
from pdevdb.reading.options import SCALE, Scale, parse_scale
from pdevdb.reading.workbook import Date

_SCALE_TITLE = re.compile(rf"\bscale[:=\s]*(?!\s*\d{{4}})({SCALE.pattern})", re.IGNORECASE)
_LONG_TEXT = ("text", "context", "left", "right")  # Offsets may count their characters.
_FREE_TEXT = ("definition", "implicature", "example", "gloss", "reference", "value", "reason", "decided_by")
_NAME_PATTERNS = ("pattern_id", "best", "decision", "pattern_a", "pattern_b")


@dataclass
class Table:
    path: Path
    grid: Grid
    kind: Kind
    header: list[str]
    skip: int  # The header's last line; 0 if there is no header.
    titles: list[str]  # The cells above the header.
    has_header: bool = True
    n_left_off: int = 0  # How many of the last columns, which are not read, most rows have no cell for.
    is_exported: bool = False  # Whether `export` wrote it.

    @cached_property
    def columns(self) -> dict[str, int]:
        """The place of each of our columns."""
        return self.kind.columns(self.header)

    @cached_property
    def short_header(self) -> tuple[str, ...]:
        """The header without the reminders of meaning that stand under a sheet's `Pattern 1`."""
        return tuple(name.partition("\n")[0] if self.kind.is_series(name) else name for name in self.header)

    @cached_property
    def untouched_columns(self) -> set[int]:
        """The places of the columns whose cells keep their spaces and accents as they are."""
        names = _LONG_TEXT + _FREE_TEXT if self.is_exported else _LONG_TEXT
        return {self.columns[name] for name in names if name in self.columns}

    @cached_property
    def tag_columns(self) -> list[int]:
        """The places of the columns whose cells name patterns."""
        places = [self.columns[name] for name in _NAME_PATTERNS if name in self.columns]
        if self.kind.name == "gradeup" and "id" in self.columns:
            places = []  # The joint id is text, and decides.
        if self.kind.name in ("gradeup", "taggers"):
            places += [index for index, name in enumerate(self.header) if tagger_in(name) or is_wsd(name)]
        return places

    @cached_property
    def _needed(self) -> set[int]:
        return self.kind.needed(self.header)

    @cached_property
    def scale(self) -> Scale | None:
        """The scale that a title states, as in `Scale: 1-7`. In "large scale 2025-2026" the numbers are years."""
        found = _SCALE_TITLE.search(" ".join(self.titles))
        return parse_scale(found[1]) if found else None

    def records(self) -> Iterator[tuple[int, dict[str, str]]]:
        """Stream each row's line and its cells by our column names. The first fault is raised."""

        def stop(fault: Fault) -> None:
            raise LoadError([fault])

        for line, cells in self.rows(stop):
            yield line, {name: cells[index] for name, index in self.columns.items()}

    def rows(self, report: Callable[[Fault], None]) -> Iterator[Row]:
        """Stream the rows that have a cell for each column, and report the others."""
        width = len(self.header)
        for row in self.grid.rows(width):
            if isinstance(row, Fault):
                if (row.line or 0) > self.skip:
                    report(row)
                continue
            line, cells = row
            text = "".join(cells).strip()
            if line <= self.skip or not text:
                continue
            is_plain = len(cells) == width and len(text) <= MAX_CELL and Date not in map(type, cells)
            if is_plain and UNCALCULATED not in text:
                yield row
                continue
            fault = self._fault(line, cells)
            cells = ["" if cell == UNCALCULATED else cell for cell in cells]
            if fault:
                report(fault)
            elif any(cells):
                yield line, cells + [""] * (width - len(cells))

    def _fault(self, line: int, cells: list[str]) -> Fault | None:
        name, width = self.grid.name, len(self.header)
        sizes = f"the row has {counted(len(cells), 'cell')}, and the table has {width} columns"
        if any(self.header[len(cells) : width - self.n_left_off]):
            remedy = "Add the missing cells; an empty cell still needs its separator."
            return Fault(name, line, self.header[len(cells)], sizes, remedy)
        if len(cells) > width:
            return Fault(name, line, None, sizes, "Put quotes around any cell that contains the separator.")
        for index, (column, cell) in enumerate(zip(self.header, cells, strict=False)):
            if len(cell) > MAX_CELL:
                return Fault(name, line, column, f"the cell has more than {MAX_CELL:,} characters", "Shorten it.")
            if cell == UNCALCULATED and index in self._needed:
                return uncalculated(name, line, column)
            if isinstance(cell, Date) and index in self._needed:
                cause = f"the spreadsheet has turned this cell into a date or time ({cell})"
                return Fault(name, line, column, cause, "Format the column as text, and type the value again.")
        return None
