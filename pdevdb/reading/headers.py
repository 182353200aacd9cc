"""Find a file's tables: where each header is, and what kind of table it shows."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from pdevdb.reading.columns import plain, spellings
from pdevdb.reading.delimited import DelimitedText, Row
from pdevdb.reading.faults import Fault, LoadError, shown, unreadable
from pdevdb.reading.formulas import UNCALCULATED, uncalculated
from pdevdb.reading.grids import Grid, open_grids
from pdevdb.reading.kinds import KIND_NAMED, KINDS, Kind, is_result, renamings
from pdevdb.reading.limits import MAX_COLUMNS, MAX_TITLE_ROWS
from pdevdb.reading.options import LoadOptions
from pdevdb.reading.parquet import Parquet
from pdevdb.reading.table import Table
from pdevdb.reading.tool_habits import is_quanteda, n_header_rows, n_left_off
from pdevdb.reading.unknown_header import unknown_header

_SENSE_KEY = r"\S+%\d\S+|\d:\d\d:\d\d\S*"
_TAG = re.compile(rf"\s*(\d+(\.\d+)*(\.?[acfs])?|[ux_-]|unclassified|other|{_SENSE_KEY}|)\s*", re.IGNORECASE)
_NODE = re.compile(r"\W*[^\W\d]\S*( \S+){0,2}")
_WITHOUT_HEADER = {"concordance": ["pattern", "left", "node", "right"], "aliases": ["alias", "label"]}
_PROSE_SHEETS = {"readme", "instructions", "about", "help", "notes", "info", "legend", "guidelines"}


class UnknownTableError(LoadError):
    """No header of a known kind was found."""


class _Candidate(NamedTuple):
    """A row that may be the header."""

    grid: Grid
    head: list[Row]
    place: int

    @property
    def line(self) -> int:
        return self.head[self.place][0]

    @property
    def cells(self) -> list[str]:
        return self.head[self.place][1]


def open_tables(path: Path, options: LoadOptions, kind: str | None = None) -> Iterator[Table | LoadError]:
    """The table of a CSV, TSV or Parquet file, or of each worksheet; or why there is none. `kind` forces the kind."""
    try:
        choices = open_grids(path, options.encoding)
    except LoadError as error:
        yield error
        return
    for grids in choices:
        try:
            yield _find_table(path, grids, options, kind)
        except UnknownTableError as error:
            if len(choices) == 1 or plain(getattr(grids[0], "title", "")) not in _PROSE_SHEETS:
                yield error
        except LoadError as error:
            yield error


def _find_table(path: Path, grids: list[Grid], options: LoadOptions, declared: str | None) -> Table:
    """Try each way to split the file, and take the first row that is the header of a known kind."""
    renamed = renamings(options.columns or ())
    heads = [(grid, first_rows(grid)) for grid in grids]
    candidates = [_Candidate(grid, head, index) for grid, head in heads for index in range(len(head))]
    if not candidates:
        raise unreadable(str(path), "the file is empty", "Save or export it again, or move it away.")
    # Rows in order; of two ways to split one row, that with more cells.
    candidates.sort(key=lambda each: (each.line, -len(each.cells)))
    for candidate in candidates:
        header = _rename(candidate.cells, renamed)
        kind = _kind_shown(tuple(header), declared)
        if kind:
            if not declared and is_result(path, header):
                kind = replace(kind, is_saved_result=True)
            return _table_under(path, candidate, header, kind)

    name = declared or "concordance"
    for grid, head in heads if name in _WITHOUT_HEADER else ():
        first = _first_data_row(head, name, bool(declared))
        if first is not None:
            header = _padded(_WITHOUT_HEADER[name], head[first:])
            skip = head[first][0] - 1
            return Table(path, grid, KIND_NAMED[name], header, skip, _titles(head[:first]), has_header=False)

    kinds = [KIND_NAMED[declared]] if declared else list(KINDS)
    if not declared and any("[[" in cell for candidate in candidates for cell in candidate.cells):
        kinds = [KIND_NAMED["patterns"]]  # Its cells say more than its header.
    rows = [(each.grid, each.line, _rename(each.cells, renamed)) for each in candidates]
    raise UnknownTableError([unknown_header(rows, kinds)])


@lru_cache(256)  # Many files of a folder have the same header.
def _kind_shown(header: tuple[str, ...], declared: str | None) -> Kind | None:
    for kind in [KIND_NAMED[declared]] if declared else KINDS:
        if not kind.missing(header) and ((declared and kind.required) or kind.is_sure(header)):
            return kind
    return None


def _table_under(path: Path, candidate: _Candidate, header: list[str], kind: Kind) -> Table:
    grid, head, index = candidate
    _check_header(grid, candidate.line, header, kind)
    n_further = n_header_rows(candidate.cells, [cells for _, cells in head[index + 1 :]], kind.columns(header))
    last_line, last_cells = head[index + n_further]
    if isinstance(grid, DelimitedText):
        last_line += sum(cell.count("\n") for cell in last_cells)
    rows = head[index + n_further + 1 :]
    table = Table(path, grid, kind, _padded(header, rows), last_line, _titles(head[:index]))
    table.n_left_off = n_left_off(header, [cells for _, cells in rows], kind)
    return table


def first_rows(grid: Grid) -> list[Row]:
    """Return the first rows that are not empty."""
    rows = (row for row in islice(grid.rows(), MAX_TITLE_ROWS) if not isinstance(row, Fault))
    filled = ((line, cells) for line, cells in rows if "".join(cells).strip())
    return [(line, [cell.strip() for cell in cells[: MAX_COLUMNS + 1]]) for line, cells in filled]


def _padded(header: list[str], rows: list[Row]) -> list[str]:
    """The header with unnamed columns added, if every row ends in the same number of spare separators."""
    endings = {tuple(cells[len(header) :]) for _, cells in rows}
    if len(rows) < 2 or len(endings) > 1:
        return header
    [spare] = endings
    return header if any(spare) else [*header, *spare]


def _titles(rows: list[Row]) -> list[str]:
    return [cell for _, cells in rows for cell in cells if cell]


def _first_data_row(head: list[Row], kind: str, is_declared: bool) -> int | None:
    """Where the rows start, if the file is one of the kinds that need no header."""
    width = len(_WITHOUT_HEADER[kind])
    rows = [cells for _, cells in head]
    fitting = [cells for cells in rows if len(cells) >= width and not any(cells[width:])]
    if not is_declared:  # A tag first, and a word or a short phrase as the node.
        fitting = [cells for cells in fitting if _TAG.fullmatch(cells[0]) and _NODE.fullmatch(cells[2])]
    if len(fitting) <= len(rows) / 2:
        return None
    first = next(n for n, cells in enumerate(rows) if sum(map(bool, cells)) > 1 or cells in fitting)
    is_unknown_header = kind == "concordance" and not _TAG.fullmatch(rows[first][0])
    return None if is_unknown_header and all(len(cell.split()) < 3 for cell in rows[first]) else first


def _rename(header: list[str], renamed: dict[str, str]) -> list[str]:
    """Apply --column. A column that had our name already is kept under another."""
    if is_quanteda(header) and "pattern" not in renamed:
        header = ["query" if name == "pattern" else name for name in header]
    taken = [ours for theirs, ours in renamed.items() if theirs in map(plain, header)]
    displaced = {spelling for ours in taken for column in _columns_called(ours) for spelling in spellings(column)}
    return [renamed.get(plain(name)) or (f"{name}_original" if plain(name) in displaced else name) for name in header]


def _columns_called(name: str) -> list[str]:
    return [name, *(column for kind in KINDS for column in kind.columns([name]))]


def _check_header(grid: Grid, line: int, header: list[str], kind: Kind) -> None:
    if len(header) > MAX_COLUMNS:
        raise unreadable(
            grid.name, f"the table has more than {MAX_COLUMNS:,} columns", "Delete those not needed.", line
        )
    if UNCALCULATED in header:
        raise LoadError([uncalculated(grid.name, line, str(header.index(UNCALCULATED) + 1))])
    seen = set()
    for name in filter(None, header):
        if name.casefold() in seen:
            raise unreadable(grid.name, f"two columns are called {shown(name)}", "Rename or delete one.", line)
        seen.add(name.casefold())
    if isinstance(grid, Parquet) and grid.layout.nested:
        nested = kind.needed(header).intersection(grid.layout.nested)
        if not nested:
            return
        cause, remedy = "the column holds lists or records", "Export it as text or numbers, as in '1, 3' for two tags."
        raise LoadError([Fault(grid.name, line, grid.layout.names[min(nested)], cause, remedy)])
