"""Put the cells of one table, or of several with one header, into a temporary table of text."""

import csv
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from pdevdb.reading.batch import Batch
from pdevdb.reading.delimited import DelimitedText, read_csv
from pdevdb.reading.faults import Fault, unreadable
from pdevdb.reading.limits import MAX_LINE, MAX_MALFORMED
from pdevdb.reading.parquet import Parquet
from pdevdb.reading.sources import Source
from pdevdb.reading.table import Table
from pdevdb.reading.workbook import Fraction

NUMBER_CELLS = "number cells"  # In Batch.shared: the origin, line, heading and text of each tag such as 1.1.

_REGULAR = rf", new_line = '\n', max_line_size = {8 * MAX_LINE}"


class Part(NamedTuple):
    table: Table
    source: Source


class RawRows(NamedTuple):
    stored: str  # The temporary table.
    rows: str  # SQL for its rows, with the columns origin, line and c0, c1, ...
    parts: dict[int, Part]  # Those that could be read, by their origin.


def store_rows(batch: Batch, group: list[Part]) -> RawRows:
    parts = {batch.add_origin(table.grid.name, source, table.titles): Part(table, source) for table, source in group}
    in_bulk = _store_in_bulk(batch, parts) if len(parts) == 1 else None
    return in_bulk or _store_row_by_row(batch, parts)


def _store_in_bulk(batch: Batch, parts: dict[int, Part]) -> RawRows | None:
    """Let DuckDB read the file, if it is regular."""
    [(origin, (table, _))] = parts.items()
    grid = table.grid
    if isinstance(grid, Parquet) and grid.has_fractions(table.tag_columns):
        return None
    source = grid.bulk(batch.db.connection, table.skip, len(table.header))
    if not source:
        return None
    stored = _store(batch, table, source)
    # Rows are stored in the file's order. Numbering them as they are read would leave one thread to do it.
    first = batch.db.value(f"SELECT rowid FROM {stored} LIMIT 1") or 0
    batch.origins[origin].lines_of = lambda ordinals: grid.lines_of(ordinals, table.skip)
    rows = f"(SELECT {origin} AS origin, (rowid - {first - 1})::INTEGER AS line, * FROM {stored})"
    return RawRows(stored, rows, parts)


def _store_row_by_row(batch: Batch, parts: dict[int, Part]) -> RawRows:
    """Write the sound rows to one regular file, each with its origin and line, and let DuckDB read that."""
    table = next(iter(parts.values())).table
    width = len(table.header)
    readable = {}
    with tempfile.TemporaryDirectory() as folder:
        regular = Path(folder, "rows.csv")
        with regular.open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file, quoting=csv.QUOTE_ALL, lineterminator="\n")
            for origin, part in parts.items():
                with batch.reporting(part.source):
                    rows: Iterable[list[object]] = _numbered_rows(batch, origin, part)
                    # In a group, a file that breaks off must leave no rows among those of the others.
                    writer.writerows(list(rows) if len(parts) > 1 else rows)
                    readable[origin] = part
        stored = _store(batch, table, read_csv(regular, width + 2, options=_REGULAR))
    origin_cell, line_cell = f"c{width}", f"c{width + 1}"
    place = f"{origin_cell}::INTEGER AS origin, {line_cell}::INTEGER AS line"
    return RawRows(stored, f"(SELECT {place}, * EXCLUDE ({origin_cell}, {line_cell}) FROM {stored})", readable)


def _numbered_rows(batch: Batch, origin: int, part: Part) -> Iterator[list[object]]:
    table, source = part

    def report(fault: Fault) -> None:
        batch.report(fault, source)
        if source.n_faults > MAX_MALFORMED:
            cause = f"reading stopped here, after {MAX_MALFORMED:,} malformed rows"
            remedy = "Check the header, the separator and the quotes."
            raise unreadable(table.grid.name, cause, remedy, fault.line)

    tag_columns = [] if isinstance(table.grid, DelimitedText) else table.tag_columns
    number_cells = batch.shared.setdefault(NUMBER_CELLS, [])
    for line, cells in table.rows(report):
        for index in tag_columns:
            if isinstance(cells[index], Fraction):
                number_cells.append((origin, line, table.short_header[index], str(cells[index])))
        yield [*cells, origin, line]


def _store(batch: Batch, table: Table, source: str) -> str:
    """Store the cells without spaces around them, with their accents composed, and as NULL if empty."""
    names = [f"c{index}" for index in range(len(table.header)) if index not in table.untouched_columns]
    if not names:
        return batch.temporary(f"FROM {source}")
    # In two steps, since nullif() would work out its argument twice.
    trimmed = ", ".join(f"nfc_normalize(trim({name})) AS {name}" for name in names)
    emptied = ", ".join(f"nullif({name}, '') AS {name}" for name in names)
    return batch.temporary(f"SELECT * REPLACE ({emptied}) FROM (SELECT * REPLACE ({trimmed}) FROM {source})")
