"""Run the files of schema/ and sql/, and save the result as the empty study that each new one is copied from."""

import gzip
import tempfile
from pathlib import Path

import duckdb

from pdevdb import resources
from pdevdb.store import Database
from pdevdb.store.database import STORAGE


def build(path: Path) -> None:
    duckdb.connect(path, config=STORAGE).close()
    with Database(path, create=True):  # brings the bare file to the latest format
        pass


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        build(study := Path(folder, "empty.duckdb"))
        resources.EMPTY_STUDY.write_bytes(gzip.compress(study.read_bytes(), mtime=0))
