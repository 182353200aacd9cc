"""Each stage declares all that it reads: it gives the same rows when everything else is taken away."""

import importlib
import pkgutil
import shutil

import pytest

import pdevdb
from pdevdb import Study
from pdevdb.store import Database, Stage, freshness, last_settings, refresh
from pdevdb.store.parts import Part

# Bookkeeping, and caches whose keys name all that their rows were made from.
ALWAYS_THERE = {"pdevdb_format", "result", "detail.result_lemma", "detail.digest"}
CACHES = {"detail.line_vector", "detail.line_parse"}
NEEDS_MODELS = {"meaning vectors", "slot fillers", "automatic features", "implicature distance", "fillers distance"}


def all_stages():
    names = (module.name for module in pkgutil.walk_packages(pdevdb.__path__, "pdevdb."))
    stages = {}
    for name in names:
        try:
            values = vars(importlib.import_module(name)).values()
        except ModuleNotFoundError:  # of an extra that is not installed
            continue
        stages |= {value.name: value for value in values if isinstance(value, Stage)}
    return stages


STAGES = all_stages()


@pytest.fixture(scope="module")
def full_study(demo_file, tmp_path_factory):
    """The demo, after the commands whose stages have no use for their default settings."""
    study = Study(shutil.copy(demo_file, tmp_path_factory.mktemp("full")))
    study.forecast(encoder="none")
    study.evaluate("lexical", seeds=1)
    study.regress("rivalry ~ distance + finite")
    return study.path


def take_away_the_rest(db, parts):
    """Drop the other tables, delete the other rows, and empty the other columns where the schema allows that."""
    for table in set(db.value("SELECT tables FROM pdevdb_format")) - ALWAYS_THERE - CACHES:
        declared = [part for part in map(Part.parse, parts) if part.table == table]
        if not declared:
            db.execute(f"DROP TABLE {table}")
            continue
        kept_rows = " UNION ALL ".join(f"SELECT rowid {part.source}" for part in declared)
        db.execute(f"DELETE FROM {table} WHERE rowid NOT IN ({kept_rows})")
        if all(part.columns for part in declared):
            kept = {name for part in declared for name in (*part.columns, part.key)}
            nullable = db.execute(f"SELECT column_name FROM (DESCRIBE {table}) WHERE \"null\" = 'YES'").fetchall()
            for column in {name for (name,) in nullable} - kept:
                db.execute(f'UPDATE {table} SET "{column}" = NULL')


def outputs(db, stage):
    frames = [db.sql(Part.parse(part).source).df().round(6) for part in stage.writes]
    return [sorted(map(str, frame.to_numpy().tolist())) for frame in frames]


@pytest.mark.parametrize("name", sorted(STAGES))
def test_a_stage_needs_nothing_but_what_it_declares(name, full_study, tmp_path, request):
    stage, study = STAGES[name], Study(shutil.copy(full_study, tmp_path))
    if name in NEEDS_MODELS:
        request.getfixturevalue("parser")
        request.getfixturevalue("encoder")
    with Database(study.path) as db:
        refresh(db, stage)
    with Database(study.path) as db:
        expected, settings = outputs(db, stage), last_settings(db, stage)
        parts = db.results()[name].fingerprints  # A stage may add to its reads when it runs.
        db._make_writable()
        db.execute("CREATE TEMP TABLE due_lemma AS SELECT lemma FROM lemma")
        take_away_the_rest(db, parts)
        freshness.clear(db.connection, stage.writes)
        db._in_transaction = True  # so that a write within the stage does not look at other stages' tables
        stage.compute(db, **settings)
        assert outputs(db, stage) == expected
