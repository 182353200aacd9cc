from dataclasses import replace

import duckdb
import pytest

from pdevdb.store import Database, Stage, is_current, refresh


def count(db, seed):
    db.execute("INSERT INTO toy SELECT 'count', count(*) * ? FROM lemma", seed)


def double(db):
    db.execute("INSERT INTO toy SELECT 'double', 2 * n FROM toy WHERE kind = 'count'")


COUNT = Stage("count", count, reads=("lemma",), writes=("toy[kind=count]",), defaults={"seed": 1})
DOUBLE = Stage("double", double, reads=("toy[kind=count]",), writes=("toy[kind=double]",), needs=(COUNT,))


def values(db):
    return dict(db.execute("FROM toy").fetchall())


@pytest.fixture
def path(tmp_path):
    with Database(tmp_path / "study.duckdb", create=True) as db, db.writing():
        db.execute("CREATE TABLE toy (kind VARCHAR, n INTEGER); INSERT INTO lemma VALUES ('seal')")
        refresh(db, DOUBLE)
    return db.path


def test_a_current_result_is_not_redone(path):
    with Database(path) as db:
        assert not refresh(db, DOUBLE)
        assert values(db) == {"count": 1, "double": 2}


def test_a_write_empties_what_depends_on_it_however_indirectly(path):
    with Database(path) as db:
        with db.writing():
            db.execute("INSERT INTO lemma VALUES ('sail')")
        assert values(db) == {}
        assert db.value("SELECT bool_and(stale) FROM result")
        assert refresh(db, DOUBLE)
        assert values(db) == {"count": 2, "double": 4}


def test_an_unrelated_write_leaves_results_alone(path):
    with Database(path) as db:
        with db.writing():
            db.execute(
                "INSERT INTO annotator (annotator, excluded) VALUES ('A', false); INSERT INTO toy VALUES ('other', 0)"
            )
        assert is_current(db, DOUBLE)


@pytest.mark.parametrize("change", ["UPDATE lemma SET lemma = 'sail'", "UPDATE toy SET n = 9 WHERE kind = 'count'"])
def test_a_write_by_another_tool_is_noticed(path, change):
    with duckdb.connect(path) as connection:
        connection.execute(change)
    with Database(path) as db:
        assert db.outdated() == {"count", "double"}
        assert refresh(db, DOUBLE)
        assert values(db) == {"count": 1, "double": 2}


def test_settings_are_kept_until_others_are_given(path):
    with Database(path) as db:
        refresh(db, COUNT, seed=5)
        with db.writing():
            db.execute("INSERT INTO lemma VALUES ('sail')")
        refresh(db, DOUBLE)
        assert values(db) == {"count": 10, "double": 20}
        assert db.value("SELECT seed FROM result WHERE stage = 'count'") == 5


def test_a_setting_that_a_later_release_adds_leaves_the_result_current(path):
    later = replace(COUNT, defaults={**COUNT.defaults, "added": ""})
    with Database(path) as db:
        assert not refresh(db, later)
