"""The record of the workbooks that were written, from which `status` knows who has yet to answer."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from pdevdb.reading.sources import Source
from pdevdb.store import Database


class Request(NamedTuple):
    """A row of detail.request."""

    path: str
    lemma: str
    round: str
    annotator: str
    task: str
    kwic_ids: list[str]
    n_patterns: int


def location(path: Path) -> str:
    return Source(path, named=True).location


def is_loaded(db: Database, path: Path) -> bool:
    """Say whether the study has taken in all of this very file, from wherever it was."""
    query = (
        "SELECT count(*) FROM source WHERE checksum = ? AND kind IS NOT NULL AND n_faults = 0 AND replaced_in IS NULL"
    )
    return bool(db.value(query, Source(path, named=True).checksum))


def record_requests(db: Database, requests: Sequence[Request]) -> None:
    """Note new workbooks, in place of any that were written to the same paths."""
    paths = sorted({request.path for request in requests})
    with db.writing(only=["detail.request", "source"]):
        db.execute("DELETE FROM detail.request WHERE path IN ?::VARCHAR[]", paths)
        db.execute(
            """INSERT INTO detail.request BY NAME
            SELECT unnest(request), date_trunc('second', timezone('UTC', now())) AS written_at
            FROM (SELECT unnest(?) AS request)""",
            [request._asdict() for request in requests],
        )
        # A new workbook is no new version of the old one, or loading it would drop the old one's answers.
        db.execute(
            "UPDATE source SET path = path || ' (overwritten)', relative_path = NULL WHERE path IN ?::VARCHAR[]", paths
        )
