"""The tables of an exported study that hold the lexicographer's decisions and the earlier rounds."""

from pdevdb.reading.cell_sql import YES_NO
from pdevdb.reading.cells import Cells
from pdevdb.reading.kinds import RECORDS
from pdevdb.reading.readers.judgments import ordered_pair, read_exploitation
from pdevdb.reading.readers.ratings import score

_FREE_TEXT = ("definition", "implicature", "decided_by", "reason")
_WHOLE_NUMBER = (-1e6, 1e6)


def read_records(cells: Cells) -> None:
    """Stage the columns that the table and the file share."""
    table = RECORDS[cells.table.kind.name]
    described = cells.db.execute(f"SELECT column_name, \"null\" = 'NO' FROM (DESCRIBE {table})").fetchall()
    columns = {name: _column(cells, name, is_needed) for name, is_needed in described if cells.has(name)}
    if "pattern_a" in columns:
        columns["pattern_a"], columns["pattern_b"] = ordered_pair(cells)
    is_complete = " AND ".join(f'"{name}" IS NOT NULL' for name, is_needed in described if is_needed)
    rows = cells.select(columns, is_complete)
    if table == "detail.given_best_pattern":  # The rows of one choice must share their line.
        choice = "lemma, round, version, kwic_id, annotator"
        rows = f"SELECT * REPLACE (min(line) OVER (PARTITION BY {choice}) AS line) FROM ({rows})"
    cells.batch.stage(table, rows)


def _column(cells: Cells, name: str, is_needed: bool) -> str:
    if is_needed:
        cells.refuse(name, f"{cells.cell(name)} IS NULL", "the cell is empty", "Fill it in, or delete the row.")
    if name in _FREE_TEXT:
        return cells.text(name)
    if name in ("name", "value", "lineage"):
        return cells.cell(name)
    if name in ("version", "position"):
        return cells.number(name, _WHOLE_NUMBER, "Export the study again.", whole=True)
    if name == "is_latest":
        return cells.choice(name, YES_NO, "Write true or false.")
    if name == "exploitation":
        return read_exploitation(cells)
    if name == "score":
        return score(cells, name, cells.scale())
    return cells.optional_id(name)
