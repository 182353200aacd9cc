"""Facts edited by SQL, which bypasses the loader."""

import shutil

import duckdb
import pytest

from pdevdb import PdevdbError, Study

FIRST = "lemma = 'scrap' AND pattern_id = '1'"
LABELS = f"SELECT slot, label FROM slot_label WHERE {FIRST} ORDER BY ALL"


@pytest.fixture
def edited(demo_file, tmp_path):
    """The demo, after another tool has run a statement on it."""

    def edit(statement):
        path = shutil.copy(demo_file, tmp_path / "edited.duckdb")
        with duckdb.connect(path) as connection:
            connection.execute(statement)
        return Study(path)

    return edit


def test_a_changed_definition_is_read_again(edited):
    second = "SELECT definition FROM pattern WHERE lemma = 'scrap' AND pattern_id = '2'"
    study = edited(f"UPDATE pattern SET definition = ({second}) WHERE {FIRST}")
    assert study.sql(LABELS).empty
    assert study.distances("scrap", ["refined"]).distance[0] == 0


def test_a_load_reads_changed_definitions_again(edited, tmp_path):
    study = edited(f"UPDATE pattern SET definition = '[[Vehicle]] scrap [NO OBJ]' WHERE {FIRST}")
    (tmp_path / "more.csv").write_text("lemma,pattern,definition\nzap,1,[[Human]] zap [[Animal]]\n")
    study.load(tmp_path / "more.csv")
    assert study.sql(LABELS).to_numpy().tolist() == [["subject", "vehicle"]]


def test_an_unreadable_definition_is_named_and_can_be_mended(edited):
    study = edited(f"UPDATE pattern SET definition = '[[Vehicle scrap' WHERE {FIRST}")
    with pytest.raises(PdevdbError, match="pattern 1 of scrap"):
        study.rivals()
    study.sql(f"UPDATE pattern SET definition = '[[Vehicle]] scrap' WHERE {FIRST}", write=True)
    assert not study.rivals().empty
    assert study.sql(LABELS).to_numpy().tolist() == [["subject", "vehicle"]]
