"""Find a file's tables: where each header is, and what kind of table it shows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from pdevdb.reading.delimited import DelimitedText, Row
from pdevdb.reading.faults import Fault, LoadError, shown, unreadable
from pdevdb.reading.formulas import UNCALCULATED, uncalculated
from pdevdb.reading.grids import Grid, open_grids
from pdevdb.reading.kinds import KIND_NAMED, KINDS, Kind, find_columns, is_result, plain, renamings, spellings
from pdevdb.reading.limits import MAX_COLUMNS, MAX_TITLE_ROWS
from pdevdb.reading.options import LoadOptions
from pdevdb.reading.parquet import Parquet
from pdevdb.reading.table import Table

_TAG = re.compile(r"\s*(\d+(\.\d+)*(\.?[acfs])?|[ux]|unclassified|\S+%\d\S+|)\s*", re.IGNORECASE)
_NODE = re.compile(r"\W*[^\W\d]\S*( \S+){0,2}")
_WITHOUT_HEADER = {"concordance": ["pattern", "left", "node", "right"], "aliases": ["alias", "label"]}
_PROSE_SHEETS = {"readme", "instructions", "about", "help", "notes", "info", "legend", "guidelines"}


class UnknownTableError(LoadError):
    """No header of a known kind was found."""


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
    kinds = [KIND_NAMED[declared]] if declared else KINDS
    heads = [(grid, _head(grid)) for grid in grids]
    candidates = [(grid, head, n) for grid, head in heads for n in range(len(head))]
    if not candidates:
        raise unreadable(str(path), "the file is empty", "Save or export it again, or move it away.")
    # Rows in order; of two ways to split one row, that with more cells.
    candidates.sort(key=lambda each: (each[1][each[2]][0], -len(each[1][each[2]][1])))
    for grid, head, n in candidates:
        line, cells = head[n]
        header = _rename(cells, renamed)
        for kind in kinds:
            if not kind.missing(header) and ((declared and kind.required) or kind.is_sure(header)):
                _check_header(grid, line, header, kind)
                breaks = sum(cell.count("\n") for cell in cells) if isinstance(grid, DelimitedText) else 0
                if not declared and is_result(path, header):
                    kind = replace(kind, is_saved_result=True)
                return Table(path, grid, kind, _padded(header, head[n + 1 :]), line + breaks, _titles(head[:n]))

    name = declared or "concordance"
    for grid, head in heads if name in _WITHOUT_HEADER else ():
        if (first := _first_data_row(head, name, bool(declared))) is not None:
            header = _padded(_WITHOUT_HEADER[name], head[first:])
            return Table(path, grid, KIND_NAMED[name], header, head[first][0] - 1, _titles(head[:first]), False)
    if not declared and any("[[" in cell for _, head in heads for _, cells in head for cell in cells):
        kinds = [KIND_NAMED["patterns"]]  # Its cells say more than its header.
    rows = [(grid, head[n][0], _rename(head[n][1], renamed)) for grid, head, n in candidates]
    raise UnknownTableError([_unknown(rows, kinds)])


def _head(grid: Grid) -> list[Row]:
    rows = (row for row in islice(grid.rows(), MAX_TITLE_ROWS) if not isinstance(row, Fault))
    return [
        (line, [cell.strip() for cell in cells[: MAX_COLUMNS + 1]]) for line, cells in rows if "".join(cells).strip()
    ]


def _padded(header: list[str], rows: list[Row]) -> list[str]:
    """The header with unnamed columns added, if every row ends in the same number of spare separators."""
    spare = {tuple(cells[len(header) :]) for _, cells in rows}
    return [*header, *cells] if len(rows) > 1 and len(spare) == 1 and not any(cells := spare.pop()) else header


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
    if isinstance(grid, Parquet) and (nested := kind.needed(header).intersection(grid.layout.nested)):
        cause, remedy = "the column holds lists or records", "Export it as text or numbers, as in '1, 3' for two tags."
        raise LoadError([Fault(grid.name, line, grid.layout.names[min(nested)], cause, remedy)])


def _unknown(rows: list[tuple[Grid, int, list[str]]], kinds: Sequence[Kind]) -> Fault:
    """Say what the row that is most like a header lacks."""

    def likeness(header: list[str], kind: Kind) -> tuple[int, int, bool]:
        # A kind that lacks no column was doubted for another reason, and the user would learn nothing from it.
        n_missing = len(kind.missing(header))
        n_found = len(kind.columns(header))
        if n_found > 1 and kind.name == "sheet" and n_missing and kind.is_sure(header):
            n_found += 2  # Its patterns' columns, which entailment would claim as a pair.
        return n_found - (not n_missing), -(n_missing or len(header)), len(header) > 1

    grid, line, header, kind = max(
        ((*row, kind) for row in rows for kind in kinds), key=lambda each: likeness(*each[2:])
    )
    if UNCALCULATED in header:
        return uncalculated(grid.name, line, str(header.index(UNCALCULATED) + 1))
    listed = shown(", ".join(header))
    missing = kind.missing(header) or (["Lik<annotator>"] if kind.name == "gradeup" else [])
    if missing and (len(kind.columns(header)) > 1 or len(kinds) == 1):
        needs = " and a column ".join(missing)
        cause = f"a table of the kind {kind.name} needs a column {needs}, and the header is {listed}"
        remedy = f"Add it, or say which column it is: --column {missing[0].split()[0]}=NAME. --as names another kind."
        if kind.name == "ratings" and not find_columns(["score"], header):
            remedy += " For best-pattern choices, that is --as best."
            if not find_columns(["annotator"], header):
                remedy += " If each annotator has a column of ratings, put Lik before their names, as in LikAnn."
    else:
        cause = f"the header {listed} is not that of any known kind of table"
        remedy = "Name the kind with --as and the columns with --column ours=theirs."
        if hasattr(grid, "title"):
            remedy += " A worksheet called Notes is passed over."
    return Fault(
        grid.name,
        line,
        None,
        cause,
        f"{remedy} If the file is not data, but a saved result or the like, move it out of the folder.",
    )
