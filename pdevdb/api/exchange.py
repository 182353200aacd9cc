"""Exports and downloads."""

from os import PathLike
from pathlib import Path

import duckdb

from pdevdb.api.answer import Answer
from pdevdb.common.wording import command_line, counted
from pdevdb.output import exports
from pdevdb.reading import download
from pdevdb.store import Database


def export(
    db: Database,
    path: str | PathLike[str],
    *,
    table: str | None = None,
    format: str | None = None,
    overwrite: bool = False,
) -> Answer:
    """Write one table or the whole study as CSV, Parquet or xlsx, and list what was written."""
    written = exports.export(db, Path(path), table=table, format=format, overwrite=overwrite)
    tables = written.fetchall()
    what = tables[0][0] if table else "the study"
    n_rows = sum(rows for _, rows, _ in tables)
    return Answer(written, [f"Wrote {what} to {path}: {counted(n_rows, 'row')}."], page=list)


def fetch(
    db: Path,
    name: str,
    folder: str | PathLike[str] | None = None,
    *,
    mirror: str | None = None,
    overwrite: bool = False,
) -> Answer:
    """Download a real study, and list its files. The study's file `db` is only named, in the next step."""
    place = Path(folder or name.lower())
    files = download.fetch(name, place, mirror=mirror or download.GITHUB, overwrite=overwrite)
    rows = duckdb.values([list(map(str, files))]).project("unnest(#1) AS file")
    return Answer(rows, [*download.CREDIT.splitlines(), f"Next: {command_line(db, 'analyze', place)}"], page=list)
