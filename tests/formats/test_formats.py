"""A file from each released format opens whole. Each is the made-up demo, analysed by that release and gzipped."""

import gzip
from pathlib import Path

import duckdb
import pytest

from pdevdb import Study
from pdevdb.store.migrate import latest_version

COLUMNS = "SELECT table_name, column_name, data_type, is_nullable FROM duckdb_columns() WHERE NOT internal ORDER BY ALL"
FACTS = ("pattern", "slot_label", "kwic", "rating", "best_pattern", "kwic_feature", "entailment", "semantic_type")


@pytest.mark.parametrize("version", range(1, latest_version() + 1))
def test_an_earlier_file_keeps_its_data_and_gains_todays_schema(version, tmp_path, db):
    path = tmp_path / "earlier.duckdb"
    path.write_bytes(gzip.decompress((Path(__file__).parent / f"format-{version}.duckdb.gz").read_bytes()))
    with duckdb.connect(path, read_only=True) as connection:
        before = {table: connection.sql(f"FROM {table} ORDER BY ALL").df() for table in FACTS}

    study = Study(path)
    assert "Patterns compete in 3 of 8 lemmas" in str(study.analyze(report=False))
    for table, rows in before.items():
        assert study.sql(f"SELECT {', '.join(rows.columns)} FROM {table} ORDER BY ALL").equals(rows)
    # This fails if a table was changed without a migration.
    assert study.sql(COLUMNS).equals(db.sql(COLUMNS).df())


def test_an_upgrade_computes_again_only_what_it_changed(tmp_path):
    path = tmp_path / "earlier.duckdb"
    path.write_bytes(gzip.decompress((Path(__file__).parent / "format-1.duckdb.gz").read_bytes()))
    with duckdb.connect(path) as connection:  # as if its vectors had come from a file that is gone
        connection.execute("""UPDATE result SET settings = replace(settings, '"file": ""', '"file": "gone.txt"')""")
        before = connection.sql("FROM pattern_distance ORDER BY ALL").df()

    study = Study(path)
    assert study.status().query("state == 'stale'").name.tolist() == ["slots"]
    study.analyze(report=False)
    assert study.sql("FROM pattern_distance ORDER BY ALL").equals(before)
    assert study.sql("SELECT stage FROM result WHERE versions['pdevdb'] <> '0.1.0'").stage.tolist() == ["slots"]
    assert study.sql("SELECT stage FROM result WHERE settings LIKE '%gone.txt%'").stage.tolist() == ["vectors"]
