"""Ctrl-C ends a command quietly."""

from typer.testing import CliRunner

from pdevdb.cli import app
from pdevdb.store import Database


def test_during_a_query(monkeypatch):
    def interrupted(self):
        raise RuntimeError("Query interrupted")  # As DuckDB 2.0 does. A real signal arrives at no fixed moment.

    monkeypatch.setattr(Database, "__enter__", interrupted)
    ended = CliRunner().invoke(app, ["status"])
    assert (ended.exit_code, ended.output.strip()) == (130, "")
