"""The study's own untagged lines: which to tag next, their patterns and the percentages. All lines are made up."""

import numpy as np
import pytest
from statsmodels.stats.proportion import proportion_confint

from pdevdb import Study, classify
from pdevdb.api.suggestions import open_pool, present_tags
from pdevdb.classify.estimates import Sample, untagged_counts, wilson
from pdevdb.classify.selection import most_telling
from pdevdb.store import Database

HEADER = ("lemma", "kwic_id", "pattern", "left", "node", "right")
TRUE_PERCENT = {"1": 50, "2": 100 / 3, "10": 100 / 6}


@pytest.fixture(autouse=True)
def lexical(monkeypatch):
    monkeypatch.setenv("PDEVDB_ENCODER", "none")


@pytest.fixture
def truth(fire_rows):
    return {f"k{n}": row[1] for n, row in enumerate(fire_rows)}


@pytest.fixture
def study(run, concordance, fire_rows):
    """Load all the lines, with the tags of some."""

    def load(tagged, more=()):
        rows = [("fire", f"k{n}", row[1] * (f"k{n}" in tagged), *row[2:]) for n, row in enumerate(fire_rows)]
        run("load", concordance([*rows, *more], header=HEADER))
        return Study()

    return load


def test_lines_are_chosen_for_cover_by_hand():
    # Lines 0 to 2 are alike, and so are 3 and 4. Line 1 covers most: 2.8, against 2.7, 2.7, 1.8 and 1.8.
    likeness = np.zeros((5, 5))
    likeness[:3, :3] = [[1, 0.9, 0.8], [0.9, 1, 0.9], [0.8, 0.9, 1]]
    likeness[3:, 3:] = [[1, 0.8], [0.8, 1]]
    nothing, everything = np.arange(0), np.arange(5)
    assert most_telling(likeness, nothing, everything, np.ones(5), 2).tolist() == [1, 3]
    assert most_telling(likeness, everything[:1], everything[1:], np.ones(4), 1).tolist() == [3]
    assert most_telling(likeness, nothing, everything, np.array([0.1, 0.1, 0.1, 0.8, 0.9]), 1).tolist() == [4]


def test_a_pool_goes_from_no_tags_to_right_guesses_with_the_file_closed(study, truth):
    with Database(study(tagged=()).path) as db:
        first = classify.next_lines(db, "fire", 12)
        pool = open_pool(db, "fire")
        assert present_tags(db, "fire") == {}
    start = pool.suggest({}, 12)
    assert (start.order[:12], sorted(start.order), start.guesses, start.accuracy) == (first, sorted(truth), {}, None)

    tags = {kwic_id: truth[kwic_id] for kwic_id in first}
    assert set(tags.values()) == {"1", "2", "10"}
    assert pool.suggest(dict(list(tags.items())[:3])).accuracy is None
    tags |= {kwic_id: truth[kwic_id] for kwic_id in pool.suggest(tags).order[:10]}
    order, guesses, accuracy = pool.suggest(tags)
    assert set(order) == set(guesses) == truth.keys() - tags.keys()
    right = np.mean([guess.pattern_id == truth[kwic_id] for kwic_id, guess in guesses.items()])
    assert right > 0.95 and 0.7 < accuracy.value < accuracy.high
    assert pool.suggest(tags, among=[first[0], order[-1]]).order == [order[-1]]
    assert pool.suggest(truth) == ([], {}, None)


def test_guesses_from_random_tags_are_not_called_accurate(study, truth):
    with Database(study(tagged=()).path) as db:
        pool = open_pool(db, "fire")
    rng = np.random.default_rng(0)
    accuracy = pool.suggest({kwic_id: str(rng.integers(3)) for kwic_id in list(truth)[:60]}).accuracy
    assert accuracy.low < 1 / 3 and accuracy.value < 0.55


def test_a_line_unlike_the_tagged_ones_comes_early_and_a_copy_last(study, truth, fire_rows):
    novel = [("fire", f"new{n}", "", f"Story {n}", "fires", "up our imagination") for n in range(3)]
    copy = ("fire", "copy", "", *fire_rows[0][2:])
    with Database(study(list(truth)[:30], [*novel, copy]).path) as db:
        order = classify.next_lines(db, "fire", 500)
    assert (order[0][:3], order[-1], len(order)) == ("new", "copy", 118)


@pytest.mark.slow
def test_predict_keeps_peoples_tags_and_stores_no_guess_among_them(study, truth, run, rows_of):
    tagged = list(truth)[:40]
    facts = study(tagged).sql("FROM best_pattern ORDER BY ALL")
    rows = rows_of("classify", "predict", "--lemma", "Fire")
    assert {row["kwic_id"]: row["predicted_pattern"] for row in rows} == {k: truth[k] for k in list(truth)[40:]}
    assert Study().sql("FROM best_pattern ORDER BY ALL").equals(facts)
    notes = " ".join(Study().predict(lemma="fire").attrs["notes"])
    assert "40 tagged by people, and kept; 104 predicted" in notes and "Percentages of fire" in notes

    Study().sql("DELETE FROM best_pattern WHERE kwic_id = 'k0'", write=True)
    with Database(Study().path) as db:
        assert not db.value(
            "SELECT count(*) FROM (FROM detail.predicted_tag UNION BY NAME FROM detail.estimated_share)"
        )


def test_percentages_are_not_those_of_the_tagged_lines(study, truth, rows_of):
    ten_of_each = [k for pattern in TRUE_PERCENT for k in [k for k in truth if truth[k] == pattern][:10]]
    study(ten_of_each)
    rows = rows_of("classify", "predict", "--lemma", "fire", "--percent")
    assert [(row["pattern_id"], row["n_tagged"]) for row in rows] == [("1", 10), ("2", 10), ("10", 10)]
    for row in rows:
        assert row["low"] < TRUE_PERCENT[row["pattern_id"]] < row["high"]
        assert row["percent"] == pytest.approx(TRUE_PERCENT[row["pattern_id"]], abs=4)


def test_with_every_line_tagged_the_interval_is_wilsons(study, truth):
    more = [("fire", "noun", "x", "The", "fire", "burned"), ("sack", "s", "", "We", "sack", "him")]
    with Database(study(truth, more).path) as db:
        classify.estimate_shares(db, ["fire", "sack"])
        found = db.execute("SELECT percent, low, high FROM detail.estimated_share WHERE pattern_id = '10'").fetchall()
    assert found == [pytest.approx(100 * np.array([1 / 6, *proportion_confint(24, 144, method="wilson")]), abs=0.01)]


def test_one_lemmas_predictions_leave_anothers_standing(study, truth, fire_rows):
    sack = [("sack", f"s{n}", row[1] * (n < 9), row[2], "sacked", row[4]) for n, row in enumerate(fire_rows[:20])]
    both = study(list(truth)[:40], sack)
    counts = "SELECT count(*) AS n FROM detail.predicted_tag GROUP BY lemma ORDER BY lemma"
    both.predict(lemma="sack")
    assert both.sql(counts).n.tolist() == [11]
    both.predict(lemma="fire")
    assert both.sql(counts).n.tolist() == [104, 11]


def test_fewer_or_more_lopsided_tags_give_wider_intervals():
    probabilities = np.tile([[0.9, 0.1], [0.2, 0.8]], (100, 1))
    widths = []
    for n_lines, lopsidedness in ((100, 0), (10, 0), (10, 0.05)):
        sample = Sample(["1", "2"], np.array([n_lines, n_lines]), lopsidedness)
        count, low, high = untagged_counts(probabilities, sample)["1"]
        assert count == pytest.approx(90 + 20)
        widths.append(high - low)
    assert widths == sorted(set(widths))
    assert wilson(0, 10) == pytest.approx(proportion_confint(0, 10, method="wilson"), abs=1e-4)


def test_mistakes_get_a_remedy(study, run):
    study(tagged=())
    assert "lines fire --next" in run("classify", "predict", "--lemma", "fire", code=1).stderr
    assert "no tagged lines" in run("classify", "predict", code=1).stderr
    assert "no file is given" in run("classify", "predict", "--encoding", "utf-8", code=1).stderr
