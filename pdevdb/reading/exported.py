"""Know the tables of an exported study. Their cells are the study's own, so they are taken as they are."""

import re
from pathlib import Path

from pdevdb.reading.delimited import DelimitedText
from pdevdb.reading.kinds import RECORDS
from pdevdb.reading.table import Table
from pdevdb.reading.workbook import Worksheet
from pdevdb.store.ddl import bare_name

# The name under which `export` writes each kind of table that holds free text, labels or shares.
_NAMES = {
    "patterns": "pattern",
    "examples": "pattern_example",
    "wordnet-senses": "wordnet_sense",
    "kwics": "kwic",
    "ratings": "rating",
    "best": "best_pattern",
    "extras": "extra_value",
    "labels": "label_meaning",
} | {kind: bare_name(table) for kind, table in RECORDS.items()}


def mark_exported(tables: list[Table]) -> None:
    """Mark the tables that have an export's names, and lie beside its table `study`."""
    homes = {_home(table) for table in tables if table.kind.name == "study"}
    for table in tables:
        if _home(table) in homes and _name(table) == _NAMES.get(table.kind.name):
            table.is_exported = True
            if isinstance(table.grid, DelimitedText):
                table.grid.is_exact = table.grid.separator == "," and table.skip == 1


def _home(table: Table) -> Path:
    return table.path if isinstance(table.grid, Worksheet) else table.path.parent


def _name(table: Table) -> str:
    if isinstance(table.grid, Worksheet):
        return re.sub(r" \d+$", "", table.grid.title)  # A long table goes on in `rating 2`.
    return table.path.name.partition(".")[0]
