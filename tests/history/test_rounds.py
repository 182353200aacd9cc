"""Rounds, and judgments that were given on an earlier wording."""

import pytest

from pdevdb.facts import intake
from pdevdb.facts.tagging import Tag, set_tags
from pdevdb.reading.batch import Shown
from pdevdb.reading.files import read_files

LATE = "lemma,kwic_id,annotator,Pattern 1,Pattern 2,Pattern 3,best\nfile,1,Cy,1,2,3,3\n"
SWAP = "UPDATE {} SET pattern_id = CASE pattern_id WHEN '2' THEN '3' WHEN '3' THEN '2' ELSE pattern_id END"
ROUNDS = "SELECT round, is_latest FROM round ORDER BY position"


def in_round(name):
    return f"(FROM detail.round_rating WHERE round = '{name}')"


@pytest.fixture
def sheets_show(monkeypatch):
    """Let every file that is read from now on say what a workbook's headings would."""

    def show(shown):
        def read(batch, sources):
            read_files(batch, sources)
            batch.shown |= {(origin, "file"): shown for origin in range(1, len(batch.origins))}

        monkeypatch.setattr(intake, "read_files", read)

    return show


def wording(desk):
    return {id: tuple(parts) for id, *parts in desk.rows("SELECT pattern_id, definition, implicature FROM pattern")}


@pytest.mark.slow
def test_a_new_round_is_never_pooled_with_the_last(desk):
    again = "lemma,kwic_id,annotator,Pattern 1,Pattern 2,comment\nfile,1,Ann,1,1,{}\n"
    assert "--round" in desk.refusal({"again.csv": again.format("hard")})
    desk.load({"again.csv": again.format("hard")}, round="2")
    assert desk.rows(ROUNDS) == [("1", False), ("2", True)]
    assert (desk.scores("Ann"), desk.scores("Bo"), desk.tags("Ann")) == ({"1": "1", "2": "1"}, {}, [])
    assert desk.scores("Ann", in_round("1")) == {"1": "521", "2": "251", "3": "115"}

    # The first round's file stays in its round, and so does one that comes late.
    desk.load({"ratings.csv": desk.ratings.replace("5,2,1,1", "3,,1,1")}, replace=True)
    assert desk.scores("Ann", in_round("1")) == {"1": "321", "2": "51", "3": "115"}
    desk.load({"late.csv": LATE}, round="1")
    assert (desk.scores("Cy"), desk.scores("Cy", in_round("1"))) == ({}, {"1": "1", "2": "2", "3": "3"})

    # The same file may be used again for another round.
    desk.load({"again.csv": again.format("easy")}, round="final")
    assert desk.rows("SELECT round, value FROM detail.given_extra_value") == [("2", "hard")]
    assert desk.column("SELECT value FROM extra_value") == ["easy"]
    assert desk.scores("Ann", in_round("2")) == {"1": "1", "2": "1"}
    assert not desk.load(round="4").changed


def test_numbered_rounds_are_in_order_however_they_are_loaded(empty_desk):
    empty_desk.load({"second.csv": LATE}, round="10", scale="1-5")
    empty_desk.load({"first.csv": LATE.replace("1,2,3,3", "4,4,4,1")}, round="9")
    assert empty_desk.rows(ROUNDS) == [("9", False), ("10", True)]
    assert empty_desk.scores("Cy") == {"1": "1", "2": "2", "3": "3"}
    assert empty_desk.scores("Cy", in_round("9")) == {"1": "4", "2": "4", "3": "4"}


def test_a_judgment_keeps_its_wording_until_it_is_given_again(desk):
    desk.load({"patterns.csv": desk.patterns.replace("good order", "a drawer")}, replace=True)
    carried = "SELECT DISTINCT pattern_id, old_implicature FROM detail.carried_judgment"
    assert desk.rows(carried) == [("1", "[[Human]] puts [[Document]] away in good order")]
    set_tags(desk.db, "file", "Ann", {"1": [Tag("1")]})
    assert desk.column("SELECT DISTINCT annotator FROM detail.carried_judgment WHERE score IS NULL") == ["Bo"]
    desk.sql("UPDATE pattern SET implicature = replace(implicature, 'a drawer', 'good order')")
    assert desk.rows("SELECT annotator, kwic_id, score FROM detail.carried_judgment") == [("Ann", "1", None)]


def test_a_late_sheet_follows_the_wording_that_it_showed(desk, sheets_show):
    sheets_show(Shown("1", wording(desk)))
    desk.sql(";".join(map(SWAP.format, ["pattern", "rating", "best_pattern"])))
    desk.load({"late.csv": LATE})
    assert (desk.scores("Cy"), desk.tags("Cy")) == ({"1": "1", "2": "3", "3": "2"}, ["1:2"])


def test_a_sheet_with_a_wording_that_the_study_never_had(desk, sheets_show):
    today = wording(desk)
    sheets_show(Shown(None, {"1": (today["1"][0], "an older draft"), "2": today["3"], "3": today["2"]}))
    desk.load({"late.csv": LATE})
    assert desk.scores("Cy") == {"1": "1", "2": "3", "3": "2"}
    assert desk.rows("SELECT annotator, old_implicature FROM detail.carried_judgment") == [("Cy", "an older draft")]
