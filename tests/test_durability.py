"""A command that is killed, or runs out of disk, leaves the file as it was before or as it would be after.

Set PDEVDB_KILLS to try more moments than the default.
"""

import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

import duckdb
import pytest

from pdevdb.common import resources
from pdevdb.facts import LoadOptions, load
from pdevdb.facts.query import run_sql
from pdevdb.store import Database, opening

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("real_creation")]

KILLS = int(os.environ.get("PDEVDB_KILLS", "3"))
# The clock starts after the imports, so that no kill is wasted on them.
CHILD = """
import sys, duckdb, numpy, pdevdb.facts
from pdevdb.cli import app
if limit := int(sys.argv.pop(1)):
    import resource
    resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))
print(flush=True)
app()
"""
COMMANDS = pytest.mark.parametrize(
    "command", [["load", "batch.csv", "--scale", "1-7"], ["analyze", "--no-report"]], ids=["load", "analyze"]
)
TABLES = ("pattern", "kwic", "rating", "annotator", "my_notes", "my_view", "pattern_distance", "agreement")


@pytest.fixture(scope="module")
def earlier(tmp_path_factory):
    """A study with a table and a view of the user's, and a batch of ratings still to load."""
    folder = tmp_path_factory.mktemp("earlier")
    with Database(folder / "pdev.duckdb", create=True) as db:
        load(db, [resources.SAMPLE], LoadOptions())
        run_sql(db, "CREATE TABLE my_notes AS SELECT range AS n, md5(range::TEXT) AS note FROM range(999)", write=True)
        run_sql(db, "CREATE VIEW my_view AS SELECT lemma, count(*) FROM kwic GROUP BY lemma", write=True)
    rows = (f"sow,new{n // 9},{n % 3 + 1},Sim{'ABC'[n // 3 % 3]},{n % 7 + 1}\n" for n in range(9000))
    (folder / "batch.csv").write_text("lemma,kwic_id,pattern,annotator,score\n" + "".join(rows))
    return folder


def state(folder):
    """A digest of each table, read as any DuckDB client would, without leave to repair the file."""
    with duckdb.connect(folder / "pdev.duckdb", read_only=True) as connection:
        digest = "SELECT count(*), sum(hash(t::TEXT)) FROM {} t"
        return {table: connection.execute(digest.format(table)).fetchall() for table in TABLES}


@contextmanager
def started(folder, command, disk_limit=0):
    arguments = [sys.executable, "-c", CHILD, str(disk_limit), *command]
    environment = os.environ | {"PYTHONPATH": str(resources.SAMPLE.parent)}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(arguments, cwd=folder, env=environment, text=True, **pipes) as child:
        child.stdout.readline()
        yield child


def finish(folder, command):
    with started(folder, command) as child:
        start = time.monotonic()
        errors = child.communicate()[1]
    assert child.returncode == 0, errors
    return time.monotonic() - start


def wait_for_change(child, path):
    def stamp():
        try:
            return path.stat().st_size and path.stat().st_mtime_ns
        except FileNotFoundError:
            return 0

    first = stamp()
    while child.poll() is None and stamp() == first:
        time.sleep(0.0002)


@COMMANDS
def test_a_kill_at_any_moment(earlier, tmp_path, command):
    whole = shutil.copytree(earlier, tmp_path / "whole")
    seconds = finish(whole, command)
    before, after = state(earlier), state(whole)
    assert before != after
    # Besides even steps, the riskiest moments: the first writes to the log and to the file itself.
    moments = [*(seconds * (n + 0.5) / KILLS for n in range(KILLS)), "pdev.duckdb.wal", "pdev.duckdb"]
    for number, moment in enumerate(moments):
        folder = shutil.copytree(earlier, tmp_path / str(number))
        with started(folder, command) as child:
            wait_for_change(child, folder / moment) if isinstance(moment, str) else time.sleep(moment)
            child.kill()
        assert state(folder) in (before, after), moment
    finish(folder, command)
    assert state(folder) == after


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on file size to stand in for a full disk")
@COMMANDS
@pytest.mark.parametrize("room", ["for nothing", "for the log only"])
def test_a_full_disk(earlier, tmp_path, command, room):
    folder = shutil.copytree(earlier, tmp_path / "full")
    limit = 4096 if room == "for nothing" else (folder / "pdev.duckdb").stat().st_size
    with started(folder, command, limit) as child:
        errors = child.communicate()[1]
    (folder / "pdev.duckdb.wal").unlink(missing_ok=True)  # The file alone must be whole, as in a copy of it.
    left = state(folder)
    assert "Traceback" not in errors
    assert child.returncode == 1 or room != "for nothing"
    finish(folder, command)
    assert left == (state(earlier) if child.returncode else state(folder)), errors


def test_a_first_load_that_is_killed_can_be_run_again(tmp_path):
    command = ["load", str(resources.SAMPLE)]
    with started(tmp_path, command) as child:
        wait_for_change(child, tmp_path / "pdev.duckdb")
        child.kill()
    finish(tmp_path, command)
    with Database(tmp_path / "pdev.duckdb") as db:
        assert db.value("SELECT count(*) FROM kwic") == 160


def test_of_two_first_loads_at_once_each_that_succeeds_is_kept(tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.csv").write_text(f"lemma,kwic_id,annotator,best\n{name},1,A,1\n")
    with started(tmp_path, ["load", "a.csv"]) as first, started(tmp_path, ["load", "b.csv"]) as second:
        succeeded = [name for name, child in (("a", first), ("b", second)) if child.wait() == 0]
    assert succeeded
    with Database(tmp_path / "pdev.duckdb") as db:
        assert db.value("SELECT list(lemma ORDER BY lemma) FROM lemma") == succeeded


def test_a_study_that_appears_while_another_is_created_is_not_replaced(tmp_path, monkeypatch):
    path = tmp_path / "pdev.duckdb"
    put_in_place = opening._put_in_place

    def after_the_other_program(scratch, target):
        finish(tmp_path, ["load", str(resources.SAMPLE)])
        put_in_place(scratch, target)

    monkeypatch.setattr(opening, "_put_in_place", after_the_other_program)
    with Database(path, create=True):  # It writes nothing, so a file of its own would be deleted.
        pass
    with Database(path) as db:
        assert db.value("SELECT count(*) FROM kwic") == 160
