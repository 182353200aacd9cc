import shutil

import pytest

from pdevdb.common import resources
from pdevdb.facts import LoadOptions, load
from pdevdb.store import Database


@pytest.fixture(scope="session")
def sample_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("sample") / "sample.duckdb"
    with Database(path, create=True) as db:
        load(db, [resources.SAMPLE], LoadOptions())
    return path


@pytest.fixture
def sample(sample_file, tmp_path):
    """The made-up sample, loaded and open."""
    with Database(shutil.copy(sample_file, tmp_path / "sample.duckdb")) as db:
        yield db


@pytest.fixture
def load_table(db, tmp_path):
    """Load rows, the header first, into the empty study."""

    def load_rows(*rows, **options):
        path = tmp_path / f"{len(list(tmp_path.glob('*.tsv')))}.tsv"
        path.write_text("".join("\t".join(map(str, row)) + "\n" for row in rows), encoding="utf-8")
        load(db, [path], LoadOptions(**options))

    return load_rows
