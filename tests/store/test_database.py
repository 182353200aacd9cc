import shutil
import subprocess
import sys

import duckdb
import pytest

from pdevdb import PdevdbError
from pdevdb.common import resources
from pdevdb.store import Database
from pdevdb.store.migrate import latest_version

pytestmark = pytest.mark.usefixtures("real_creation")


def lemmas(path):
    with duckdb.connect(path, read_only=True) as connection:
        return [lemma for (lemma,) in connection.sql("FROM lemma ORDER BY lemma").fetchall()]


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "a user's study.duckdb"
    with Database(path, create=True) as db, db.writing():
        db.execute("INSERT INTO lemma VALUES ('seal')")
        db.execute("CREATE TABLE mine AS SELECT 1 AS n; CREATE VIEW my_view AS SELECT count(*) FROM rivalry")
        db.execute("CREATE TABLE gone (n INTEGER); CREATE VIEW my_broken_view AS FROM gone; DROP TABLE gone")
    return path


@pytest.fixture
def later_release(tmp_path, monkeypatch):
    """Copies of schema/ and sql/ for a test to add to."""
    for name in ("SCHEMA", "VIEWS"):
        monkeypatch.setattr(resources, name, shutil.copytree(getattr(resources, name), tmp_path / name))
    step = resources.SCHEMA / "migrations" / str(latest_version() + 1)
    step.mkdir()
    return step


def test_a_failed_write_changes_nothing(path):
    with pytest.raises(ZeroDivisionError), Database(path) as db, db.atomic():
        with db.writing():
            db.execute("INSERT INTO lemma VALUES ('sail')")
        with db.writing():
            raise ZeroDivisionError
    assert lemmas(path) == ["seal"]


def test_a_new_file_is_kept_only_if_a_write_succeeds(tmp_path):
    with pytest.raises(ZeroDivisionError), Database(tmp_path / "new.duckdb", create=True) as db, db.writing():
        raise ZeroDivisionError
    assert not list(tmp_path.iterdir())


def test_a_log_that_creates_a_table_is_replayed_without_a_download(path):
    log = path.with_name(f"{path.name}.wal")
    with duckdb.connect(path) as connection:
        connection.execute("CREATE TABLE my_scores (score DOUBLE CHECK (isfinite(score)))")
        connection.execute("INSERT INTO my_scores VALUES (7)")
        left_by_a_kill = path.read_bytes(), log.read_bytes()
    path.write_bytes(left_by_a_kill[0])
    log.write_bytes(left_by_a_kill[1])
    with Database(path) as db:
        assert db.value("FROM my_scores") == 7


@pytest.mark.slow
def test_a_new_study_takes_nothing_from_the_log_of_a_deleted_one(tmp_path):
    path, log = tmp_path / "new.duckdb", tmp_path / "new.duckdb.wal"
    with Database(path, create=True) as db, db.writing():
        db.execute("INSERT INTO lemma VALUES ('deleted')")
    with duckdb.connect(path) as connection:
        connection.execute("INSERT INTO lemma VALUES ('only in the log')")
        left_by_a_kill = log.read_bytes()
    path.unlink()
    log.write_bytes(left_by_a_kill)
    with Database(path, create=True) as db:
        assert db.value("SELECT count(*) FROM lemma") == 0


def test_a_newer_file_is_refused_with_the_remedy(path):
    with duckdb.connect(path) as connection:
        connection.execute("UPDATE pdevdb_format SET version = 999")
    with pytest.raises(PdevdbError, match=r"version 999.*Upgrade"), Database(path):
        pass


@pytest.mark.slow
def test_an_older_file_migrates_and_keeps_the_users_objects(path, later_release):
    tables = resources.SCHEMA / "20_dictionary.sql"
    tables.write_text(tables.read_text().replace("CREATE TABLE lemma (", "CREATE TABLE lemma (note VARCHAR,"))
    (later_release / "after.sql").write_text("UPDATE lemma SET note = 'old';\n")
    (resources.VIEWS / "noted.sql").write_text("-- Notes.\nCREATE VIEW noted AS SELECT note FROM lemma;\n")
    with Database(path) as db:
        assert db.value("SELECT version FROM pdevdb_format") == int(later_release.name)
        assert [db.value(f"FROM {name}") for name in ("noted", "mine", "my_view")] == ["old", 1, 0]


@pytest.mark.slow
def test_a_migration_never_replaces_an_object_of_the_users(path, later_release):
    (resources.VIEWS / "mine.sql").write_text("-- Ours now.\nCREATE VIEW mine AS SELECT 2 AS n;\n")
    with duckdb.connect(path) as connection:
        connection.execute("CREATE VIEW over_mine AS SELECT mine.n + 10 FROM mine")
    with Database(path) as db:
        assert db.notes == ["pdevdb now needs the name mine, so yours is called mine_own."]
        assert [db.value(f"FROM {name}") for name in ("mine", "mine_own", "over_mine")] == [2, 1, 11]


@pytest.mark.parametrize(("name", "content"), [("ratings.csv", "a,b\n1,2\n"), ("notes.txt", "months of work")])
def test_a_file_that_is_no_database_is_left_alone(tmp_path, name, content):
    (tmp_path / name).write_text(content)
    with pytest.raises(PdevdbError, match="not a DuckDB file"), Database(tmp_path / name, create=True):
        pass
    assert (tmp_path / name).read_text() == content


def test_someone_elses_database_is_refused(tmp_path):
    with duckdb.connect(tmp_path / "theirs.duckdb") as connection:
        connection.execute("CREATE TABLE sales (n INTEGER)")
    with pytest.raises(PdevdbError, match="not a study"), Database(tmp_path / "theirs.duckdb", create=True):
        pass


def test_a_missing_study_is_not_created_by_reading(run, tmp_path):
    assert "There is no study in pdev.duckdb" in run("sql", "SELECT 1", code=1).stderr
    assert not list(tmp_path.iterdir())


def test_a_file_held_by_another_process_gets_one_line(path, run):
    hold = "import duckdb, sys; held = duckdb.connect(sys.argv[1]); print(flush=True); sys.stdin.read()"
    with subprocess.Popen([sys.executable, "-c", hold, path], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        message = run("sql", "SELECT 1", "--db", path, code=1).stderr
    assert message == f"Error: Another program has {path} open. Close it there, then try again.\n"


def test_everything_has_a_comment(db):
    uncommented = db.execute("""
        SELECT table_name FROM duckdb_tables() WHERE coalesce(comment, '') = ''
        UNION ALL SELECT view_name FROM duckdb_views() WHERE NOT internal AND coalesce(comment, '') = ''
        UNION ALL SELECT function_name FROM duckdb_functions() WHERE NOT internal AND coalesce(comment, '') = ''
        UNION ALL SELECT table_name || '.' || column_name FROM duckdb_columns() WHERE NOT internal AND comment IS NULL
    """)
    assert uncommented.fetchall() == []


@pytest.mark.slow
def test_a_bare_file_that_another_client_made_takes_a_study(tmp_path, run):
    duckdb.connect(tmp_path / "pdev.duckdb").close()
    run("load", resources.SAMPLE)
    assert run("sql", "SELECT count(*) AS n FROM rating", "--format", "csv").stdout == "n\n2100\n"


def test_duckdb_can_copy_a_study_into_a_file_of_its_own_format(demo_file, tmp_path, run):
    with duckdb.connect() as connection:
        connection.execute(f"ATTACH '{demo_file}' AS demo (READ_ONLY); ATTACH '{tmp_path / 'pdev.duckdb'}' AS copied")
        connection.execute("COPY FROM DATABASE demo TO copied")
    assert run("rivals").stdout == run("rivals", "--db", demo_file).stdout


def test_show_tables_lists_few_names(demo_file, run):
    names = run("sql", "SHOW TABLES", "--db", demo_file, "--format", "csv").stdout.splitlines()[1:]
    assert "rating" in names
    assert len(names) <= 55
