"""A table of edits, as `edit apply` reads it: one row an edit."""

import csv
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from pdevdb.reading.faults import readable_name, unreadable
from pdevdb.reading.grids import open_grids
from pdevdb.reading.headers import first_rows
from pdevdb.reading.kinds import Kind
from pdevdb.reading.sources import existing
from pdevdb.reading.table import Table
from pdevdb.reading.text import check_encoding, check_size
from pdevdb.reading.workbook import Fraction

_OPTIONAL = "definition implicature lines why"
_EDITS = Kind("edits", "action lemma patterns", _OPTIONAL)


class Edit(NamedTuple):
    action: str
    lemma: str
    patterns: Sequence[str]  # As the command takes them: ids, or OLD=NEW for a renumbering.
    definition: str | None = None
    implicature: str | None = None
    lines: Sequence[str] = ()  # The ids of KWICs.
    why: str | None = None
    place: str = ""  # Its file and line, if it has them.
    number_cells: Sequence[str] = ()  # Which of `patterns` and `lines` a workbook holds as a number, such as 1.1.


def read_edits(path: Path, encoding: str | None = None) -> list[Edit]:
    check_encoding(encoding)
    check_size(existing(path))
    table = _find_table(path, encoding)
    edits = []
    for line, record in table.records():
        cells = {name: cell.strip() for name, cell in record.items()}
        cells |= {name: "" for name in _OPTIONAL.split() if cells.get(name) == "NA"}  # As R writes an empty cell.
        edit = Edit(
            action=cells["action"].lower(),
            lemma=cells["lemma"],
            patterns=_ids(cells["patterns"]),
            definition=cells.get("definition"),
            implicature=cells.get("implicature"),
            lines=_ids(cells.get("lines", "")),
            why=cells.get("why"),
            place=f"{readable_name(table.grid.name)}, line {line}",
            number_cells=[name for name in ("patterns", "lines") if isinstance(record.get(name), Fraction)],
        )
        edits.append(edit)
    return edits


def _find_table(path: Path, encoding: str | None) -> Table:
    for grids in open_grids(path, encoding):
        for grid in grids:
            for line, cells in first_rows(grid):
                if not _EDITS.missing(cells):
                    return Table(path, grid, _EDITS, cells, line, titles=[])
    remedy = "It needs the columns action, lemma and patterns, and may have definition, implicature, lines and why."
    raise unreadable(str(path), "this is no table of edits", remedy)


def _ids(cell: str) -> list[str]:
    """Split a cell such as `1 2`, `1, 2` or `1 "give up"`."""
    [words] = csv.reader([" ".join(cell.split())], delimiter=" ")
    return [word.rstrip(",;") for word in words if word.strip(",;+")]
