"""The distances over the ontology, between implicatures and over slot fillers; and automatic features."""

import pytest

from pdevdb.analysis.distances import refresh_distances
from pdevdb.analysis.lines.stages import features
from pdevdb.api import forecast as api
from pdevdb.api.regression import regress
from pdevdb.common.errors import PdevdbError
from pdevdb.text.encoder import Encoder

PATTERNS = [
    ("lemma", "pattern", "definition", "implicature"),
    ("sell", 1, "[[Human]] sell [[Car = Goods]]", "[[Human]] hands over [[Car]] for money"),
    ("sell", 2, "[[Animal]] sell [[Car | Idea]]", "someone trades a thing for cash"),
    ("sell", 3, "[[Car]] sell [NO OBJ]", ""),
]
CONCORDANCE = ("lemma", "pattern", "left", "node", "right")
FILLERS = "SELECT pattern_id, slot, word FROM detail.slot_filler ORDER BY ALL"


def distances(db, method):
    refresh_distances(db, [method])
    rows = db.sql("SELECT pattern_a || pattern_b, distance FROM pattern_distance WHERE method = ?", method)
    return dict(rows.fetchall())


def test_ontology_distance_by_hand(db, load_table):
    load_table(*PATTERNS)
    with pytest.raises(PdevdbError, match="no type ontology"):
        distances(db, "ontology")
    types = [("Entity", ""), ("Animate", "Entity"), ("Human", "Animate"), ("Animal", "Animate"), ("Car", "Entity")]
    load_table(("type", "parent"), *types)
    # Human and Animal are 1 - 2*2/(3+3) apart, either and Car 1 - 2*1/(3+2). Idea is unknown, and so 1 from any other.
    assert distances(db, "ontology") == pytest.approx({"12": 1 / 3 + 1, "13": 0.6 + 1, "23": 0.6 + 1})


def test_implicature_distance_is_that_of_the_plain_sentences(db, load_table, encoder):
    load_table(*PATTERNS)
    one, two = Encoder().encode(["Human hands over Car for money", "someone trades a thing for cash"]).sentence
    expected = {"12": pytest.approx(1 - (one @ two + 1) / 2, abs=1e-5), "13": None, "23": None}
    assert distances(db, "implicature") == expected


def test_fillers_see_through_passives_and_coordination(db, load_table, encoder, parser):
    load_table(*PATTERNS)
    load_table(
        CONCORDANCE,
        ("sell", 1, "The farmer", "sold", "apples and pears."),
        ("sell", 2, "The pears and apples were", "SOLD", "by the farmer."),
        ("sell", 3, "The novel", "sells", "well."),
    )
    found = distances(db, "fillers")
    assert db.sql(FILLERS).fetchall()[3:6] == [
        ("2", "object", "apple"),
        ("2", "object", "pear"),
        ("2", "subject", "farmer"),
    ]
    assert found["12"] == 0
    assert found["13"] == found["23"] > 0.5


def test_fillers_ignore_what_annotators_said_of_rated_lines_and_serve_in_regress(sample, encoder, parser):
    assert "distance" in regress(sample, method="fillers").rows.df().term.values
    before = sample.sql(FILLERS).fetchall()
    with sample.writing():
        sample.execute("DELETE FROM best_pattern WHERE (lemma, kwic_id) IN (SELECT lemma, kwic_id FROM rating)")
        sample.execute("UPDATE rating SET score = 8 - score")
    refresh_distances(sample, ["fillers"])
    assert sample.sql(FILLERS).fetchall() == before


def test_automatic_features_are_marked_and_never_replace_a_persons(db, parser):
    with db.writing():
        db.execute("""
            INSERT INTO kwic (lemma, kwic_id, text, target_start, target_end) VALUES
                ('sell', '1', 'The house was SOLD.', 14, 18), ('sell', '2', 'The house was SOLD.', 14, 18),
                ('sell', '3', 'Dealers hope to sell it.', NULL, NULL), ('sale.n', '1', 'The sale ended.', 4, 8);
            INSERT INTO kwic_feature VALUES ('sell', '2', false, NULL)
        """)
    assert features(db).fetchall() == [
        ("sell", "1", True, "subject", True, True),
        ("sell", "2", False, "subject", False, True),
        ("sell", "3", False, "arguments", True, True),
    ]
    assert api.features(db, remove=True).rows.project("kwic_id, finite").fetchall() == [("2", False)]
    assert "automatic features" not in db.results()


@pytest.mark.parametrize("step", [features, lambda db: distances(db, "implicature")])
def test_a_step_that_needs_english_says_so(db, step):
    with db.writing():
        db.execute("UPDATE study SET language = 'it'")
    with pytest.raises(PdevdbError, match="English only"):
        step(db)


def test_a_parser_whose_folder_changed_runs_again(db, tmp_path, monkeypatch):
    runs = []
    monkeypatch.setattr("pdevdb.analysis.lines.features.parsed_targets", lambda *given: runs.append(given) or [])
    (folder := tmp_path / "parser").mkdir()
    (folder / "model").write_text("old")
    features(db, parser=str(folder))
    features(db)
    assert len(runs) == 1
    (folder / "model").write_text("newer")
    features(db)
    assert len(runs) == 2
