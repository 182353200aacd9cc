"""The sample is marked as made up, is clean, and shows what data/README.md says it does."""

from pdevdb.analysis.diagnosis import DIAGNOSIS
from pdevdb.analysis.distances import refresh_distances
from pdevdb.common import resources
from pdevdb.facts import LoadOptions, load
from pdevdb.store import refresh


def test_every_file_says_that_it_is_made_up():
    files = list(resources.SAMPLE.glob("*.?sv"))
    assert len(files) == 5
    assert all(file.read_text(encoding="utf-8").startswith("# Made-up data") for file in files)


def test_it_shows_the_three_kinds_of_lemma(db):
    load(db, [resources.SAMPLE], LoadOptions())
    refresh(db, DIAGNOSIS)
    assert db.value("SELECT made_up FROM study")
    competing = db.execute("SELECT lemma, pattern_a, pattern_b FROM rival_pair WHERE competing ORDER BY ALL").fetchall()
    assert competing == [("admire", "3", "4"), ("launch", "1", "2"), ("scrap", "1", "2")]
    uncaptured = """
        SELECT lemma FROM (SELECT lemma, max(appropriateness) AS best FROM appropriateness GROUP BY lemma, kwic_id)
        GROUP BY lemma HAVING avg((best < 12)::INT) >= 0.2 ORDER BY lemma"""
    assert db.execute(uncaptured).fetchall() == [("post",), ("stream",)]


def test_it_is_large_enough_to_train_on_and_its_types_are_in_the_ontology(db):
    load(db, [resources.SAMPLE], LoadOptions())
    refresh_distances(db)
    types = "SELECT DISTINCT label FROM slot_label WHERE kind = 'type'"
    assert db.execute(f"{types} EXCEPT SELECT type FROM semantic_type").fetchall() == []
    assert db.execute(f"{types} EXCEPT SELECT label FROM detail.semlabel_vector").fetchall() == []
