import pytest

from pdevdb.facts import LoadOptions, load


@pytest.fixture(autouse=True)
def lexical_classifier(monkeypatch):
    monkeypatch.setenv("PDEVDB_ENCODER", "none")


@pytest.fixture
def load_text(db, tmp_path):
    """Load tables into the empty study, each given as lines with semicolons between the cells."""

    def load_tables(*tables, **options):
        paths = []
        for lines in tables:
            paths.append(tmp_path / f"table{len(list(tmp_path.glob('*.tsv')))}.tsv")
            paths[-1].write_text("\n".join(lines).replace(";", "\t") + "\n", encoding="utf-8")
        load(db, paths, LoadOptions(**options))

    return load_tables
