"""Gaps, noise and the choice of annotators, on cases worked by hand."""

import shlex
from pathlib import Path

import pytest

from pdevdb.analysis.agreement import STUDY_AGREEMENT
from pdevdb.analysis.diagnosis import diagnose, findings, merge, rivals
from pdevdb.analysis.diagnosis.names import Names
from pdevdb.analysis.diagnosis.phrases import merge_command
from pdevdb.api import diagnosis as api
from pdevdb.store import refresh


def verdicts(db, lemma):
    return {row["verdict"]: row["certainty"] for row in diagnose(db, lemma).to_dicts()}


def pair(db, lemma):
    return rivals(db, lemma).select("competing, certainty, relation").fetchall()[0]


def test_a_gap_is_no_evidence(db, entries):
    entries.rate("listed", "777777----", "----777777")
    entries.rate("stray", "7777", "7777")  # Only A lists the second pattern.
    entries.rate("stray", "7777", "----", annotators="BC")
    entries.rate("anyway", "77777", "7777-", annotators="ABC")
    entries.rate("hidden", "7777", "1---")
    entries.rate("uncovered", "7722", "11--")
    entries.rate("shared out", "777771", "777771", annotators="AB")
    entries.rate("shared out", "------", "------", "111117", annotators="CD")
    for lemma in ("listed", "stray", "hidden"):
        assert pair(db, lemma) == (None, None, "not known")
        assert verdicts(db, lemma) == {"not known": None}
    assert pair(db, "anyway") == (True, "likely", "duplicate")  # 4 of 5 lies 1.34 standard errors above a half.
    assert pair(db, "shared out")[0] is True
    assert verdicts(db, "uncovered") == {"not known": None}
    assert diagnose(db, "uncovered", show="uncovered").select("n_unrated_patterns").fetchall() == [(1,), (1,)]
    assert diagnose(db, "hidden", show="unseen").fetchall() == []
    assert "--unlisted lowest" in " ".join(findings(db))
    assert "--unlisted lowest" in api.rivals(db, "listed").notes[0]


def test_certainty_covers_the_annotators(db, entries):
    entries.rate("all", "7" * 20, "7" * 20, annotators="ABC")
    entries.rate("alone", "7" * 20, "7" * 20)
    entries.rate("hangs on A", "7" * 20, "7" * 20)
    entries.rate("hangs on A", "5" * 20, "5" * 20, annotators="B")
    entries.rate("hangs on A", "4" * 20, "4" * 20, annotators="C")
    entries.rate("unnamed", "7" * 20, "7" * 20, annotators="XYZ")
    with db.writing():
        db.execute("UPDATE annotator SET anonymous = annotator >= 'X'")
    certainties = dict(rivals(db).filter("competing").select("lemma, certainty").fetchall())
    assert certainties == {"all": "clear", "alone": "tentative", "hangs on A": "tentative", "unnamed": "likely"}
    plans = {plan["lemma"]: plan for plan in diagnose(db, show="plan").to_dicts()}
    assert (plans["alone"]["more_annotators"], plans["alone"]["chance"]) == (2, None)
    assert plans["hangs on A"]["more_annotators"] > 0
    assert diagnose(db, "all", show="plan").fetchall() == []


def test_raters_who_ignore_the_kwics_clear_nothing(db, entries):
    entries.rate("v", "6767" * 5, "1212" * 5, annotators="A")
    entries.rate("v", "6677" * 5, "1122" * 5, annotators="B")
    assert verdicts(db, "v") == {"not known": None}
    refresh(db, STUDY_AGREEMENT)
    assert "within each pattern, the ratings agree at 0.0" in findings(db)[-1]


def test_what_was_not_measured_is_not_called_fine(db, entries):
    entries.tag("tagged", A="1 2 1")
    entries.rate("grown", "7711", "1177", annotators="ABC")
    with db.writing():
        db.execute("INSERT INTO pattern (lemma, pattern_id) VALUES ('grown', '3')")
    assert "is not known" in api.merge(db, "tagged").notes[0]
    assert "No problem" not in " ".join(api.patterns(db, "tagged").page())
    assert verdicts(db, "grown") == {"not known": None}
    assert diagnose(db, show="unseen").fetchall() == []
    assert "Not yet rated." in " ".join(api.patterns(db, "grown").page())


@pytest.mark.slow
def test_a_coin_toss_between_patterns_that_fit_everything_calls_for_a_merge(db, entries):
    for lemma, last in (("two", "1"), ("stray", "u")):
        entries.rate(lemma, "7" * 20, "6" * 20, annotators="AB")
        entries.tag(lemma, A="1 2 " * 10, B="1 1 2 2 " * 4 + f"1 1 2 {last}")
    assert ["cannot choose" in row["advice"] for row in merge(db).to_dicts()] == [True, True]
    assert "pdevdb edit merge two 1 2 --why" in " ".join(api.merge(db, "two", ["1", "2"]).page())
    with db.writing():
        db.execute("INSERT INTO detail.kept_apart VALUES ('two', '1', '2', 'registers differ')")
        db.execute("UPDATE pattern SET implicature = 'none of the above' WHERE lemma = 'stray' AND pattern_id = '2'")
    [kept] = merge(db).to_dicts()
    assert (kept["worth_making"], "registers differ" in kept["advice"]) == (False, True)
    assert merge(db, "stray", ["1", "2"]).to_dicts()[0]["advice"].startswith("Not advised")
    assert "edit merge" not in " ".join(findings(db) + api.merge(db).notes)
    doubt = db.value("SELECT reason FROM verdict WHERE lemma = 'stray' AND verdict = 'not known'")
    assert "If 2 (none of the above) means that no pattern fits" in doubt


@pytest.mark.parametrize("name", ["give up", "$HOME", 'a"b', "`x`", "it's", "a\\b", "-ing"])
def test_an_advised_command_keeps_its_words(name):
    advised = {"lemma": name, "patterns": ["1", "2"], "worth_making": True, "competing": True}
    command = merge_command(Path("my study.duckdb"), advised, Names())
    assert {name, "my study.duckdb"} <= set(shlex.split(command))
    assert '"$' not in command
    assert '"`' not in command
    assert (" -- " in command) == name.startswith("-")


@pytest.mark.slow
def test_a_change_to_one_entry_leaves_the_others_standing(db, entries):
    for lemma in "abc":
        entries.rate(lemma, "77777111", "77777111", "11111777", annotators="ABC")
        entries.tag(lemma, A="1 2 1 2 1 3 3 3", B="2 2 1 1 2 3 3 3", C="1 1 2 2 1 3 3 3")
    before = merge(db).fetchall()
    entries.tag("b", D="1 1 1 1 1 3 3 3")
    assert db.value("SELECT list(lemma ORDER BY lemma) FROM diagnosis") == ["a", "c"]
    after = merge(db).fetchall()
    assert db.value("SELECT list(lemma) FROM due_lemma") == ["b"]
    assert [row for row in after if row[0] != "b"] == [before[0], before[2]]
