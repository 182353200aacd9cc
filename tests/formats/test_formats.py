"""A file from each release opens whole.

Each holds the made-up demo, analysed by that release, with a trained classifier and tables and views of a user's.
"""

import gzip
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import duckdb
import pytest

from pdevdb import Study
from pdevdb.store.ddl import bare_name
from pdevdb.store.migrate import latest_version

pytestmark = pytest.mark.slow

FILES = sorted(Path(__file__).parent.glob("format-*.duckdb.gz"))
FIRST, SECOND = FILES[:2]
EACH_FILE = pytest.mark.parametrize("packed", FILES, ids=lambda path: path.name)
COLUMNS = """
    SELECT schema_name, table_name, column_name, data_type, is_nullable FROM duckdb_columns()
    WHERE NOT internal AND database_name <> 'temp' AND NOT regexp_matches(table_name, '^my_|_own$') ORDER BY ALL
"""
USERS_VIEWS = ("my_fits", "my_lines", "my_rivals")
BOOKKEEPING = ("pdevdb_format", "result", "source")
MOVED = ["overlap", "kwic_overlap"]  # Predictors that format 2 computes anew, in another table.
# The clock starts after the imports, so that no kill is wasted on them.
MIGRATION = """
import sys, pathlib
from pdevdb.store import Database
print(flush=True)
with Database(pathlib.Path(sys.argv[1])):
    pass
"""


def unpacked(packed, folder):
    path = folder / "earlier.duckdb"
    path.write_bytes(gzip.decompress(packed.read_bytes()))
    return path


def contents(path):
    """The rows of every table and of the user's views, as any DuckDB client reads them."""
    with duckdb.connect(path, read_only=True) as connection:
        tables = connection.execute("SELECT schema_name || '.' || table_name FROM duckdb_tables()").fetchall()
        names = [name for (name,) in tables] + list(USERS_VIEWS)
        return {bare_name(name): connection.sql(f"FROM {name}").df() for name in names}


def assert_whole(before, after):
    if "revision_own" in after.keys() - before.keys():  # the user's table, whose name format 2 has taken
        after = after | {"revision": after["revision_own"]}
    before = before | {"forecast_predictor": before["forecast_predictor"].drop(columns=MOVED, errors="ignore")}
    for name in before.keys() - BOOKKEEPING:
        old_rows = before[name].astype(str).to_numpy().tolist()
        new_rows = after[name][before[name].columns].astype(str).to_numpy().tolist()
        assert sorted(map(str, new_rows)) == sorted(map(str, old_rows)), name
    assert after["source"].path.tolist() == before["source"].path.tolist()


def test_there_is_a_file_of_every_format():
    assert {int(path.name.split("-")[1]) for path in FILES} == set(range(1, latest_version() + 1))


@EACH_FILE
def test_an_earlier_file_keeps_every_row_and_gains_todays_schema(packed, tmp_path, db):
    path = unpacked(packed, tmp_path)
    before = contents(path)
    assert not before["classifier_feature"].empty

    study = Study(path)
    assert study.sql("SELECT version FROM pdevdb_format").version.tolist() == [latest_version()]
    assert_whole(before, contents(path))
    assert study.sql(COLUMNS).equals(db.sql(COLUMNS).df())
    assert "Patterns compete in 3 of 8 lemmas" in str(study.analyze(report=False))


def test_the_user_is_told_of_a_name_that_was_taken(tmp_path, run):
    path = unpacked(SECOND, tmp_path)
    assert "needs the name revision, so yours is called revision_own" in run("status", "--db", path).stderr


def test_an_upgrade_keeps_results_that_could_not_be_made_again(tmp_path):
    path = unpacked(SECOND, tmp_path)
    with duckdb.connect(path) as connection:
        connection.execute("""UPDATE result SET settings = replace(settings, '"file": ""', '"file": "gone.txt"')""")
        before = connection.sql("FROM pattern_distance ORDER BY ALL").df()

    study = Study(path)
    study.analyze(report=False)
    assert study.sql("FROM pattern_distance ORDER BY ALL").equals(before)
    assert study.sql("SELECT stage FROM result WHERE settings LIKE '%gone.txt%'").stage.tolist() == ["vectors"]


def test_a_result_that_another_tool_had_outdated_does_not_become_current(tmp_path):
    path = unpacked(SECOND, tmp_path)
    with duckdb.connect(path) as connection:
        connection.execute("UPDATE rating SET score = 7 WHERE lemma = 'sow'")
    states = Study(path).status().set_index("name").state
    assert (states["regressions"], states["refined distance"]) == ("stale", "current")


def test_a_result_that_this_release_computes_differently_is_stale_until_it_runs(tmp_path):
    study = Study(unpacked(SECOND, tmp_path))
    with pytest.warns(UserWarning, match="an earlier pdevdb computed them differently: diagnosis"):
        assert not study.sql("FROM rival_pair").empty
    study.rivals()
    assert study.status().set_index("name").state["diagnosis"] == "current"


def test_a_column_and_an_index_of_the_users_survive(tmp_path):
    path = unpacked(SECOND, tmp_path)
    with duckdb.connect(path) as connection:
        connection.execute("ALTER TABLE rating ADD COLUMN checked BOOLEAN DEFAULT true")
        connection.execute("CREATE INDEX my_index ON rating (annotator)")
    study = Study(path)
    assert study.sql("SELECT count(checked) AS n FROM rating").n[0] == 2100
    assert study.sql("FROM duckdb_indexes()").index_name.tolist() == ["my_index"]


@pytest.mark.parametrize("packed", [FIRST, SECOND], ids=lambda path: path.name)
def test_an_earlier_file_that_cannot_be_written_can_be_read(packed, tmp_path, run):
    path = unpacked(packed, tmp_path)
    before = path.read_bytes()
    with duckdb.connect(f"duckdb:{path}", read_only=True):  # a reader keeps writers out
        assert "scrap" in run("sql", "FROM my_lines", "--db", path).stdout
        shown = run("show", "scrap", "--db", path)
        assert "Rival pairs" in shown.stdout
        assert "no result is saved" in shown.stderr
        assert "Another program" in run("exclude", "SimA", "--db", path, code=1).stderr
    assert path.read_bytes() == before


def test_any_client_opens_a_file_whose_migration_stopped_just_after_its_commit(tmp_path):
    path = unpacked(SECOND, tmp_path)
    before = contents(path)
    stop_after_commit = "import os, pdevdb.store; pdevdb.store.Database._save_or_take_back = lambda db: os._exit(0)"
    subprocess.run([sys.executable, "-c", stop_after_commit + MIGRATION, path], check=True)
    assert not Path(f"{path}.wal").exists()
    assert_whole(before, contents(path))


def migrating(path):
    child = subprocess.Popen([sys.executable, "-c", MIGRATION, path], stdout=subprocess.PIPE)
    child.stdout.readline()
    return child


def test_a_migration_that_is_killed_loses_nothing(tmp_path):
    original = unpacked(SECOND, tmp_path)
    before = contents(original)
    with migrating(shutil.copy(original, tmp_path / "whole.duckdb")):
        start = time.monotonic()
    seconds = time.monotonic() - start

    kills = int(os.environ.get("PDEVDB_KILLS", "3"))
    for number, delay in enumerate([*(seconds * (n + 0.5) / kills for n in range(kills)), None]):
        path = shutil.copy(original, tmp_path / f"killed_{number}.duckdb")
        with migrating(path) as child:
            time.sleep(delay or 0)
            # Last, the riskiest moment: when the commit reaches the disk.
            while delay is None and child.poll() is None and not Path(f"{path}.wal").exists():
                time.sleep(0.0002)
            child.kill()
        Study(path).status()
        assert_whole(before, contents(path))
