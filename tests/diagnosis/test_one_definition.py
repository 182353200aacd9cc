"""Rivalry is defined in sql/rivalry.sql alone, so a change there moves every result."""

import shutil

import pytest

from pdevdb import Study
from pdevdb.common import resources
from pdevdb.output.report import figures
from pdevdb.store import Database

pytestmark = pytest.mark.slow

RESULTS = {
    "rival_pair": "SELECT sum(mean_rivalry) FROM rival_pair",
    "verdict": "SELECT count(*) FROM verdict WHERE verdict = 'competing patterns'",
    "rival_kwic": "SELECT sum(rivalry) FROM detail.rival_kwic",
    "regression": "SELECT sum(estimate) FROM coefficient",
    "forecast": "SELECT round(sum(score), 6) FROM model_comparison WHERE measure = 'mean_rivalry'",
}


def results(path):
    study = Study(path)
    study.analyze(resources.SAMPLE, report=False)
    study.compare()
    with Database(path) as db:
        return {name: db.value(query) for name, query in RESULTS.items()} | {"figure": figures.rivals(db).spec}


def test_every_result_follows_the_definition_of_rivalry(tmp_path, monkeypatch):
    before = results(tmp_path / "least.duckdb")
    views = shutil.copytree(resources.VIEWS, tmp_path / "sql")
    definition = (views / "rivalry.sql").read_text(encoding="utf-8")
    (views / "rivalry.sql").write_text(definition.replace("least(", "greatest("), encoding="utf-8")
    monkeypatch.setattr(resources, "VIEWS", views)
    after = results(tmp_path / "greatest.duckdb")
    assert [name for name in before if before[name] == after[name]] == []
