import statistics

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pdevdb.store import Database


@pytest.fixture(scope="module")
def rate(tmp_path_factory):
    """Replace the study's ratings with (kwic, pattern, annotator, score) rows of one lemma."""
    with Database(tmp_path_factory.mktemp("views") / "study.duckdb", create=True) as db, db.writing():

        def replace(rows, scale=(1, 7)):
            db.execute("DELETE FROM rating; DELETE FROM annotator")
            db.execute("UPDATE study SET scale_min = ?, scale_max = ?", *scale)
            db.execute(f"INSERT INTO rating VALUES {', '.join(str(('abolish', *row)) for row in rows)}")
            return db

        yield replace


def cell(scores, kwic="1.1", pattern="1"):
    return [(kwic, pattern, f"R{number}", score) for number, score in enumerate(scores)]


def appropriateness(db):
    return db.value("SELECT appropriateness FROM appropriateness")


@pytest.mark.parametrize(
    ("scores", "by_hand"),
    [((7, 2, 4), 12.2810), ((5, 5, 4), 13.8350), ((7, 7, 6), 19.8350), ((1, 1, 7), 8.0103), ((4,), 12)],
)
def test_appropriateness_by_hand(rate, scores, by_hand):
    assert appropriateness(rate(cell(scores))) == pytest.approx(by_hand, abs=5e-5)


@given(st.tuples(*[st.integers(1, 7)] * 3))
def test_three_ratings_give_the_papers_formula_within_3_to_21(rate, scores):
    value = appropriateness(rate(cell(scores)))
    assert value == pytest.approx(sum(scores) - statistics.stdev(scores) / 3.5)
    assert 3 <= value <= 21


def test_the_scale_is_the_declared_one_not_the_one_seen(rate):
    # On 1 to 5, ratings of 2 and 3 map to 2.5 and 4: 3 * 3.25 - 1.06066 / 3.5.
    assert appropriateness(rate(cell((2, 3)), scale=(1, 5))) == pytest.approx(9.446954)


def test_an_excluded_annotator_does_not_count(rate):
    db = rate(cell((7, 7, 1)))
    db.execute("INSERT INTO annotator (annotator, excluded) VALUES ('R2', true)")
    assert appropriateness(db) == 21


def test_rivalry_is_the_lower_score_where_both_patterns_were_rated(rate):
    db = rate(cell((7, 7, 6), "1.1", "10") + cell((5, 5, 4), "1.1", "2") + cell((7, 7, 7), "1.10", "2"))
    assert db.execute("SELECT kwic_id, pattern_a, pattern_b, round(rivalry, 4) FROM rivalry").fetchall() == [
        ("1.1", "2", "10", 13.835)
    ]


def test_natural_order(db):
    ids = ["1", "1.1", "1.2", "1.10", "2", "10", "10a", "fire%2:33:02::", "fire%2:33:10::"]
    assert db.value("SELECT list(id ORDER BY natural_key(id)) FROM unnest(?) AS t(id)", ids[::-1]) == ids


@given(st.data())
def test_row_order_changes_nothing(rate, data):
    grid = [(kwic, pattern, who) for kwic in "12345" for pattern in "123" for who in "ABC"]
    rows = [(*key, data.draw(st.integers(1, 7))) for key in grid]
    before = rate(rows).execute("FROM pair_rivalry ORDER BY ALL").fetchall()
    assert rate(data.draw(st.permutations(rows))).execute("FROM pair_rivalry ORDER BY ALL").fetchall() == before
