"""`sql --write`, and undoing it."""

import duckdb
import pytest

from pdevdb import PdevdbError, Study
from pdevdb.facts.undo import undo
from pdevdb.store import Database

pytestmark = pytest.mark.slow

REFUSED = {
    "DELETE FROM pattern WHERE pattern_id = '2'": "6 ratings and 2 best-pattern choices.*edit retire file 2",
    "UPDATE pattern SET pattern_id = '9' WHERE pattern_id = '2'": "edit renumber",
    "UPDATE pattern SET pattern_id = translate(pattern_id, '23', '32')": "edit renumber file",
    "UPDATE pattern SET definition = '[[Human file'": "cannot be read",
    "DELETE FROM kwic WHERE kwic_id = '1'": "KWIC 1 of file",
    "UPDATE annotator SET annotator = 'Cy' WHERE annotator = 'Bo'": "annotator Bo",
    "TRUNCATE lemma": "lemma file",
    "INSERT INTO rating FROM rating LIMIT 1": "twice",
    "UPDATE study SET scale_max = 4": "off the scale",
    "CREATE OR REPLACE TABLE source AS SELECT 1": "own tables",
    "CREATE OR REPLACE TABLE rating AS FROM rating": "own tables",
    "CREATE TEMP TABLE rating AS FROM rating": "own tables",
    "ALTER TABLE rating DROP COLUMN annotator": "own tables",
    "ALTER TABLE source ADD COLUMN note VARCHAR": "own tables",
    "ALTER TABLE revision RENAME TO mine": "own tables",
    "DROP SCHEMA detail CASCADE": "own",
    "CREATE OR REPLACE MACRO natural_key(id) AS id": "own views",
    "DELETE FROM source": "fills itself",
    "DELETE FROM detail.change": "fills itself",
    "UPDATE pdevdb_format SET version = 1": "fills itself",
    "UPDATE round SET is_latest = false": "fills itself",
    "UPDATE slot_label SET label = 'x'": "fills itself",
}


def test_what_would_be_inconsistent_is_refused(desk):
    before = desk.facts()
    for query, words in REFUSED.items():
        with pytest.raises(PdevdbError, match=words):
            desk.sql(query)
    assert desk.facts() == before
    assert desk.column("SELECT action FROM revision") == ["load"]


def test_a_write_is_a_revision_and_the_users_own_tables_are_in_none(desk):
    before = desk.facts()
    desk.sql("""
        DELETE FROM rating WHERE pattern_id = '3'; DELETE FROM best_pattern WHERE pattern_id = '3';
        DELETE FROM pattern WHERE pattern_id = '3'; INSERT INTO rating VALUES ('go', 'k', '1', 'Cy', 2)
    """)
    desk.sql("CREATE TABLE before_rating AS FROM rating; DELETE FROM before_rating WHERE lemma = 'file'")
    removed = "SELECT cells FROM history WHERE change = 'removed' AND table_name = 'pattern'"
    assert "rough tool" in desk.column(removed)[0]
    assert undo(desk.db) == 2
    assert desk.facts() == before
    assert desk.column("SELECT lemma FROM before_rating") == ["go"]
    assert undo(desk.db) == 1
    assert desk.column("SELECT count(*) FROM history WHERE change = 'removed' AND table_name = 'rating'") == [
        6 + 1 + 18
    ]
    with pytest.raises(PdevdbError, match="no revision"):
        undo(desk.db)
    assert desk.load().added["rating"] == 18


def test_undo_does_not_run_over_another_programs_change(loaded_folder, tmp_path):
    path = tmp_path / "study.duckdb"
    path.write_bytes((loaded_folder / "study.duckdb").read_bytes())
    Study(path).sql("UPDATE rating SET score = 3 WHERE score = 5", write=True)
    with duckdb.connect(path) as connection:
        connection.execute("UPDATE rating SET score = 2 WHERE score = 3")
    with Database(path) as db, pytest.raises(PdevdbError, match="another program"):
        undo(db)
