"""A file from each released format opens whole. Each is the made-up demo, analysed by that release and gzipped."""

import gzip
from pathlib import Path

import duckdb
import pytest

from pdevdb import Study

COLUMNS = "SELECT table_name, column_name, data_type, is_nullable FROM duckdb_columns() WHERE NOT internal ORDER BY ALL"
FACTS = ("pattern", "slot_label", "kwic", "rating", "best_pattern", "kwic_feature", "entailment", "semantic_type")


def earlier_file(version, folder):
    path = folder / "earlier.duckdb"
    path.write_bytes(gzip.decompress((Path(__file__).parent / f"format-{version}.duckdb.gz").read_bytes()))
    return path


@pytest.mark.parametrize("version", [1])
def test_an_earlier_file_keeps_its_data_and_gains_todays_schema(version, tmp_path, db):
    path = earlier_file(version, tmp_path)
    with duckdb.connect(path, read_only=True) as connection:
        before = {table: connection.sql(f"FROM {table} ORDER BY ALL").df() for table in FACTS}

    study = Study(path)
    assert "Patterns compete in 3 of 8 lemmas" in str(study.analyze(report=False))
    for table, rows in before.items():
        assert study.sql(f"SELECT {', '.join(rows.columns)} FROM {table} ORDER BY ALL").equals(rows)
    # This fails if a table was changed without a migration.
    assert study.sql(COLUMNS).equals(db.sql(COLUMNS).df())


def test_an_upgrade_keeps_results_that_could_not_be_made_again(tmp_path):
    path = earlier_file(1, tmp_path)
    with duckdb.connect(path) as connection:
        connection.execute("""UPDATE result SET settings = replace(settings, '"file": ""', '"file": "gone.txt"')""")
        before = connection.sql("FROM pattern_distance ORDER BY ALL").df()

    study = Study(path)
    study.analyze(report=False)
    assert study.sql("FROM pattern_distance ORDER BY ALL").equals(before)
    assert study.sql("SELECT stage FROM result WHERE settings LIKE '%gone.txt%'").stage.tolist() == ["vectors"]


def test_a_result_that_a_later_release_computes_differently_is_stale(tmp_path):
    study = Study(earlier_file(1, tmp_path))
    study.analyze(report=False)
    study.regress("rivalry ~ finite")
    with duckdb.connect(study.path) as connection:
        connection.execute("UPDATE result SET versions = MAP {'pdevdb': '0.1.0'} WHERE stage = 'formula'")
    assert study.status().query("state == 'stale'").name.tolist() == ["formula"]
    assert "computed them differently: formula" in study.report().read_text()
    study.regress("rivalry ~ finite")
    assert "stale" not in study.status().state.tolist()


def test_an_earlier_file_that_cannot_be_written_is_read_with_todays_views(tmp_path, run):
    path = earlier_file(1, tmp_path)
    before = path.read_bytes()
    with duckdb.connect(f"duckdb:{path}", read_only=True):  # a reader keeps writers out
        assert "give up" in run("sql", "SELECT headword('give_up.v')", "--db", path).stdout
        assert "Rival pairs" in run("show", "scrap", "--db", path).stdout
        assert "Another program" in run("exclude", "SimA", "--db", path, code=1).stderr
    assert path.read_bytes() == before
