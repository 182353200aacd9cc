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
    with pytest.warns(UserWarning, match="Stale.*slots"):
        study.sql(LABELS)
    assert study.distances("scrap", ["refined"]).distance[0] == 0


def test_a_load_reads_changed_definitions_again(edited, tmp_path):
    study = edited(f"UPDATE pattern SET definition = '[[Vehicle]] scrap [NO OBJ]' WHERE {FIRST}")
    (tmp_path / "more.csv").write_text("lemma,pattern,definition\nzap,1,[[Human]] zap [[Animal]]\n")
    study.load(tmp_path / "more.csv")
    assert study.sql(LABELS).to_numpy().tolist() == [["subject", "vehicle"]]


@pytest.mark.slow
def test_an_unreadable_definition_is_named_and_can_be_mended(edited):
    study = edited(f"UPDATE pattern SET definition = '[[Vehicle scrap' WHERE {FIRST}")
    with pytest.raises(PdevdbError, match="pattern 1 of scrap"):
        study.rivals()
    study.sql(f"UPDATE pattern SET definition = '[[Vehicle]] scrap' WHERE {FIRST}", write=True)
    assert not study.rivals().empty
    assert study.sql(LABELS).to_numpy().tolist() == [["subject", "vehicle"]]


@pytest.mark.slow
def test_whatever_a_new_rating_names_gets_its_row(edited):
    study = edited("INSERT INTO rating VALUES ('zap', 'k', '1', 'New', 7), ('zap', 'k', '2', 'New', 6)")
    study.analyze()
    assert study.patterns("zap").pattern_id.tolist() == ["1", "2"]
    assert study.sql("FROM analysis WHERE lemma = 'zap' AND method = 'refined'").rivalry.tolist() == [18]
    assert study.sql("FROM result WHERE stale").empty
    assert study.exclude("New") == ["New"]


@pytest.mark.slow
def test_a_target_past_the_end_of_a_new_text_is_looked_for_again(edited):
    study = edited("UPDATE kwic SET text = 'Scrap it', target_start = 20, target_end = 25 WHERE lemma = 'scrap'")
    study.analyze(report=False)
    targets = study.sql("SELECT DISTINCT target_start, target_end FROM detail.tagged_line WHERE lemma = 'scrap'")
    assert targets.to_numpy().tolist() == [[0, 5]]


@pytest.mark.parametrize("statement", ["DELETE FROM study", "INSERT INTO study FROM study"])
def test_the_study_keeps_its_one_row(edited, statement):
    with pytest.raises(PdevdbError, match="must have one row"):
        edited(statement).analyze()


@pytest.mark.parametrize("statement", ["DROP VIEW verdict", "CREATE OR REPLACE VIEW rivalry AS SELECT 1"])
def test_sql_leaves_the_views_that_results_rest_on(edited, statement):
    study = edited("CREATE VIEW mine AS FROM verdict")
    with pytest.raises(PdevdbError, match="own views"):
        study.sql(statement, write=True)
    study.sql("DROP VIEW mine", write=True)
    assert not study.rivals().empty


@pytest.mark.parametrize("statement", ["DROP VIEW verdict", "DROP TABLE coefficient"])
def test_a_lost_table_or_view_is_named(edited, statement):
    with pytest.raises(PdevdbError, match=f"has lost.*{statement.split()[-1]}"):
        edited(statement).diagnose()


def test_the_classifier_learns_from_checked_facts(edited):
    with pytest.raises(PdevdbError, match="same judgment twice"):
        edited("INSERT INTO best_pattern FROM best_pattern LIMIT 1").train("lexical")


@pytest.mark.slow
def test_a_column_of_the_users_outdates_nothing_and_follows_edits(demo_file, tmp_path):
    study = Study(shutil.copy(demo_file, tmp_path))
    study.sql("ALTER TABLE rating ADD COLUMN note VARCHAR", write=True)
    study.sql("ALTER TABLE pattern ADD note VARCHAR; UPDATE pattern SET note = 'seen ' || pattern_id", write=True)
    assert "stale" not in study.status().state.tolist()
    notes = "SELECT note FROM pattern WHERE lemma = 'scrap' ORDER BY pattern_id"
    study.edit.merge("scrap", "1", "2")
    assert study.sql(notes).note.tolist() == ["seen 1", "seen 3", "seen 4"]
    study.edit.undo()
    (tmp_path / "more.csv").write_text("lemma,kwic_id,pattern,annotator,score\nscrap,new,1,SimA,7\n")
    study.load(tmp_path / "more.csv")
    assert study.sql(notes).note.tolist() == ["seen 1", "seen 2", "seen 3", "seen 4"]


def test_a_file_can_be_read_again_to_give_a_column_its_meaning(tmp_path):
    (tmp_path / "tags.csv").write_text("lemma,kwic_id,annotator,best,Zeile\nsow,1,A,1,They SOW rye.\n")
    study = Study(tmp_path / "sow.duckdb")
    study.load(tmp_path / "tags.csv")
    study.load(tmp_path / "tags.csv", columns=["text=Zeile"])
    assert study.sql("FROM kwic").text.tolist() == ["They SOW rye."]
    assert study.sql("FROM extra_value").empty
