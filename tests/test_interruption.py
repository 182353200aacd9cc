"""Ctrl-C ends a command quietly."""

import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from typer.testing import CliRunner

from pdevdb.cli import app
from pdevdb.store import Database


def test_during_a_query(monkeypatch):
    def interrupted(self):
        raise RuntimeError("Query interrupted")  # As DuckDB 2.0 does. A real signal arrives at no fixed moment.

    monkeypatch.setattr(Database, "__enter__", interrupted)
    ended = CliRunner().invoke(app, ["status"])
    assert (ended.exit_code, ended.output.strip()) == (130, "")


@pytest.mark.skipif(sys.platform == "win32", reason="cannot send Ctrl-C to one process")
@pytest.mark.parametrize("write", [False, True])
def test_during_an_endless_query_of_the_users(demo_file, tmp_path, write):
    study, started = Path(shutil.copy(demo_file, tmp_path)), tmp_path / "started.csv"
    endless = "(WITH RECURSIVE t(n) AS (SELECT {} UNION ALL SELECT n + 1 FROM t) SELECT count(*) FROM t)"
    statements = [
        "SET threads = 2",
        *["DELETE FROM entailment"] * write,
        f"COPY (SELECT 1) TO '{started}'",
        " UNION ALL ".join(map(endless.format, range(4))),  # more than the other thread can take
    ]
    process = subprocess.Popen(
        [sys.executable, "-m", "pdevdb", "sql", "; ".join(statements), "--db", study, *["--write"] * write],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a job in the background ignores it
    )
    try:
        while not started.exists() and process.poll() is None:
            time.sleep(0.05)
        time.sleep(0.2)  # for the last statement to begin
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate(timeout=30)
    finally:
        process.kill()
    assert (process.returncode, errors.strip()) == (130, b"")
    assert study.read_bytes() == demo_file.read_bytes()
    assert sorted(tmp_path.iterdir()) == [study, started]
