"""The rules of the diagnosis, on cases worked by hand."""

import pytest

from pdevdb.analysis.diagnosis import diagnose, findings, rival_kwics, rivals
from pdevdb.api.diagnosis import patterns
from pdevdb.common.errors import PdevdbError


def verdicts(db, **thresholds):
    return {row["verdict"]: row["certainty"] for row in diagnose(db, **thresholds).to_dicts()}


def test_conditional_rivalry_counts_only_kwics_that_either_fits(db, entries):
    entries.rate("v", "77511", "65161")
    [pair] = rivals(db).to_dicts()
    assert (pair["n_both"], pair["n_only_a"], pair["n_only_b"], pair["n_kwics"]) == (2, 1, 1, 5)
    assert pair["conditional_rivalry"] == pytest.approx((18 + 15 + 3 + 3) / 4)
    assert pair["mean_rivalry"] == pytest.approx((18 + 15 + 3 + 3 + 3) / 5)
    lines = rival_kwics(db, "v", "2", "1").to_dicts()
    assert [(line["kwic_id"], line["fits"]) for line in lines] == [("1", "both"), ("2", "both"), ("3", "a"), ("4", "b")]


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        ("7777771", "7777771", (True, "clear", "duplicate", None)),
        ("7771", "7771", (True, "likely", "duplicate", None)),
        ("7711", "7711", (True, "tentative", "duplicate", None)),
        ("7711", "7777", (True, "tentative", "catch-all", "2")),
        ("7777777777", "7711111111", (False, "clear", "catch-all", "1")),
        ("77771", "77117", (False, "tentative", "overlap", None)),
        ("7111", "7111", (False, "tentative", "overlap", None)),
        ("7744", "4477", (False, None, "distinct", None)),
    ],
)
def test_how_a_pair_is_read(db, entries, a, b, expected):
    entries.rate("v", a, b, annotators="ABC")
    assert rivals(db).select("competing, certainty, relation, catch_all").fetchall() == [expected]


def test_one_fitting_kwic_gives_no_conditional_rivalry_and_ranks_last(db, entries):
    entries.rate("once", "7444", "7444")
    entries.rate("twice", "7711", "1111")
    assert rivals(db).select("lemma, conditional_rivalry").fetchall() == [("twice", 3), ("once", None)]


def test_a_lemma_is_uncaptured_from_exactly_a_fifth(db, entries):
    entries.rate("fifth", "333" + "4" * 12, annotators="AB")
    entries.rate("less", "333" + "4" * 13, annotators="AB")
    assert diagnose(db).select("lemma, verdict").fetchall() == [
        ("fifth", "uncaptured KWICs"),
        ("less", "unproblematic"),
    ]


@pytest.mark.parametrize(("n_kwics", "certainty"), [(4, "tentative"), (10, "likely"), (30, "clear")])
def test_a_larger_sample_makes_a_surer_verdict(db, entries, n_kwics, certainty):
    entries.rate("v", "7" * n_kwics, "1" * n_kwics, annotators="ABC")
    assert verdicts(db) == {"unproblematic": certainty}


def test_a_lemma_can_have_several_problems(db, entries):
    entries.rate("v", "7777711111", "7777711111", annotators="ABC")
    entries.tag("v", A="1 2 1 2 1 2 1 2 1 2", B="2 1 2 1 2 1 2 1 1 2")
    assert verdicts(db) == {"competing patterns": "clear", "uncaptured KWICs": "clear", "annotators disagree": "likely"}


def test_two_stray_choices_in_fifty_are_no_disagreement(db, entries):
    entries.rate("murder", "7" * 50, "1" * 50)
    entries.tag("murder", A="2 1 " + "1 " * 48, B="1 2 " + "1 " * 48)
    assert list(verdicts(db)) == ["unproblematic"]
    assert db.value("SELECT agreement FROM diagnosis") < 0
    assert list(verdicts(db, ample_agreement=1)) == ["annotators disagree"]


@pytest.mark.slow
def test_thresholds_stay_in_force(db, entries):
    entries.rate("v", "44447", "44447", annotators="AB")
    assert list(verdicts(db)) == ["unproblematic"]
    assert list(verdicts(db, fit=12)) == ["competing patterns"]
    entries.rate("w", "44", "44")
    assert [pair["competing"] for pair in rivals(db).to_dicts()] == [True, True]


@pytest.mark.parametrize(
    "threshold", [{"fit": 2}, {"min_kwics": 1.5}, {"min_gain": float("nan")}, {"competing_share": 50}, {"x": 1}]
)
def test_a_senseless_threshold_is_refused(db, threshold):
    with pytest.raises(PdevdbError):
        diagnose(db, **threshold)


def test_a_pattern_is_unseen_if_it_neither_fits_nor_was_chosen(db, entries):
    entries.rate("v", "77", "11", "44")
    entries.tag("v", A="1 2")
    assert diagnose(db, show="unseen").select("pattern_id, max_appropriateness").fetchall() == [("3", 12)]


@pytest.mark.slow
def test_an_excluded_annotator_counts_nowhere(db, entries):
    entries.rate("v", "7777", "1111")
    entries.tag("v", A="1 1 1 1")
    expected = rivals(db).fetchall(), patterns(db, "v").rows.fetchall(), findings(db)
    entries.rate("v", "1111", "7777", annotators="B")
    entries.tag("v", B="2 2 u u")
    with db.writing():
        db.execute("UPDATE annotator SET excluded = annotator = 'B'")
    assert (rivals(db).fetchall(), patterns(db, "v").rows.fetchall(), findings(db)) == expected


def test_one_annotators_tags_give_percentages_and_rates(db, entries):
    entries.tag("v", A="1 1 1.f 1.c 1 2 u u u x")
    shares = patterns(db, "v").rows.select("tagged_percent, percent_exploited").fetchall()
    assert shares == [pytest.approx((500 / 6, 40)), pytest.approx((100 / 6, 0))]
    assert diagnose(db, show="tags").fetchall() == [("v", 10, 1, 30, 10, 20, 0, 10, 10, 0)]
    assert diagnose(db).select("reason").fetchall() == [("No pattern covers 3 of its 9 KWICs.",)]


def test_each_kwic_counts_once_however_many_tagged_it(db, entries):
    entries.tag("v", A="1 2", B="1+2 -")
    assert patterns(db, "v").rows.select("tagged_percent").fetchall() == [(37.5,), (62.5,)]


def test_tags_alone_never_make_a_lemma_unproblematic(db, entries):
    entries.tag("v", A="1 1 2 2 3 3 1", B="1 1 2 2 3 3 2")
    assert verdicts(db) == {"not rated": None}
    assert rivals(db).select("pattern_a, pattern_b, n_confused_kwics, competing").fetchall() == [("1", "2", 1, None)]


def test_an_empty_study_has_no_findings(db):
    assert (verdicts(db), rivals(db).fetchall(), findings(db)) == ({}, [], [])


def test_patterns_never_rated_on_the_same_kwic_are_not_cleared(db, entries):
    entries.rate("apart", "7777----", "----7777")
    entries.rate("single", "7777", annotators="AB")
    assert diagnose(db).select("lemma, verdict").fetchall() == [("single", "unproblematic"), ("apart", "not known")]


def test_findings_on_tags_alone_name_the_confused_pair_and_clear_nothing(db, entries):
    entries.tag("v", A="1 2 " * 8 + "3 " * 8, B="1 2 2 1 " * 4 + "3 " * 8)
    diagnose(db)
    verdict, merge, *_ = findings(db)
    assert "whether they compete is not known" in verdict
    assert merge.startswith("The most promising merge, going by tags alone: joining patterns 1 and 2 of v")


@pytest.mark.slow
def test_thousands_of_raters_do_not_overflow_a_count(tmp_path, run):
    # 600 items times 2,400 squared is more than a 32-bit integer holds.
    rows = (f"sow,{n // 8},w{n},{7 if n // 8 % 2 else 1},{1 if n // 8 % 2 else 7}\n" for n in range(2400))
    (tmp_path / "crowd.csv").write_text("lemma,kwic_id,annotator,Pattern 1,Pattern 2\n" + "".join(rows))
    run("load", "crowd.csv", "--scale", "1-7")
    assert "unproblematic" in run("diagnose").stdout
