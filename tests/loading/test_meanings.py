"""What a gap, a code, a label or a missing name means."""

import shlex

import pytest

RATINGS = "lemma,kwic_id,pattern,annotator,score\n"
BEST = "lemma,kwic_id,annotator,best\n"
SCORES = "SELECT kwic_id, pattern_id, score FROM rating ORDER BY ALL"
CHOSEN = "SELECT pattern_id FROM best_pattern ORDER BY lemma, kwic_id, pattern_id"
PATTERNS = "SELECT lemma, pattern_id FROM pattern ORDER BY ALL"


def test_a_code_off_the_scale_gets_advice_that_keeps_the_scale(bench):
    files = {
        "r.csv": RATINGS + "reap,1,1,Ida,4\nreap,2,1,Ida,0\n",
        "e.csv": "lemma,pattern_a,pattern_b,annotator,mutual_entailment\nreap,1,2,Ida,0\n",
    }
    remedy = bench.fault(files, scale="1-4").remedy
    assert "--missing 0" in remedy and "--scale" not in remedy
    files["s.csv"] = "lemma,kwic_id,annotator,Pattern 1,Pattern 2,best\nreap,3,Ida,0.0,2,0\nreap,4,Ida,?,,?\n"
    bench.load(files, scale="1-4", missing=[0, "?"])
    assert bench.rows(SCORES) == [("1", "1", 4), ("3", "2", 2)]
    assert bench.column(CHOSEN) == []
    assert bench.column("SELECT mutual_entailment FROM entailment") == [0]


def test_unlisted_ratings_are_the_lowest(bench):
    """Of 30 lines, both patterns are listed on 4, and each alone on 13."""
    listed = [(line, 1) for line in range(17)] + [(line, 2) for line in range(13, 30)]
    files = {"r.csv": RATINGS + "".join(f"reap,{line},{pattern},Ida,4\n" for line, pattern in listed)}
    bench.load(files, scale="1-4")
    assert "26 unlisted" in " ".join(bench.load(files, scale="1-4", unlisted="lowest").notes)
    both = "SELECT list(score ORDER BY pattern_id) AS scores FROM rating GROUP BY kwic_id"
    counts = bench.rows(f"SELECT scores, count(*) FROM ({both}) GROUP BY ALL ORDER BY ALL")
    assert counts == [([1, 4], 13), ([4, 1], 13), ([4, 4], 4)]


def test_cannot_decide_faults_and_unseen_lines_stay_gaps_when_the_unlisted_are_lowest(bench):
    files = {
        "long.csv": RATINGS + "reap,1,1,Ida,4\nreap,1,2,Ida,0\nreap,2,1,Ida,4\nreap,2,2,Ida,44\n",
        "wide.csv": "lemma,kwic_id,annotator,P1,P2,P3\nreap,3,Jo,4,0,\nreap,4,Jo,,,\n",
    }
    bench.load(files, scale="1-4", unlisted="lowest", missing="0", skip_invalid=True)
    assert bench.rows(SCORES) == [(line, *cell) for line in "123" for cell in [("1", 4), ("3", 1)]]


@pytest.mark.slow
def test_other_is_no_pattern_and_its_lines_are_uncovered(run, tmp_path):
    tags = ["1"] * 5 + ["2"] * 4 + ["Other"] * 3
    rows = "".join(f"reap,{line},{name},{tag}\n" for line, tag in enumerate(tags) for name in "ABC")
    (tmp_path / "t.csv").write_text(BEST + rows)
    run("analyze", "t.csv", "--no-report")
    query = "SELECT n_uncovered, (SELECT count(*) FROM pattern) FROM diagnosis"
    assert run("sql", query, "--format", "csv").stdout.splitlines()[1] == "3,2"


def test_ratings_of_such_a_label_rate_no_pattern_but_are_kept(bench):
    bench.load({"r.csv": RATINGS + "reap,1,1,Ida,4\nreap,2,other,Ida,4\n"}, scale="1-4", unlisted="lowest")
    assert bench.rows(SCORES) == [("1", "1", 4), ("2", "1", 1)]
    assert bench.rows("SELECT name, value FROM extra_value WHERE kwic_id = '2'") == [("rating of other", "4")]


@pytest.mark.parametrize(
    ("text", "looks_so"),
    [
        *((text, True) for text in ("andere", "Sonstiges", "autre sens", "Otro", "jiný", "Other (please specify)")),
        *((text, True) for text in ("Unclear, or none of these", "keine der genannten", "другое")),
        *((text, False) for text in ("join with other things", "mother", "die andere Seite", "leave none behind")),
    ],
)
def test_what_looks_like_none_of_the_above(bench, text, looks_so):
    assert bench.db.value("SELECT detail.looks_unclassified(?)", text) is looks_so


@pytest.mark.slow
@pytest.mark.parametrize(("answer", "chosen"), [(1, "unclassified"), (3, "andere")])
def test_a_doubtful_label_is_asked_about_and_either_answer_works(run, tmp_path, answer, chosen):
    (tmp_path / "a.csv").write_text(BEST + "ernten,1,A,1\nernten,2,A,andere\n")
    (tmp_path / "b.csv").write_text(BEST + "ernten,2,B,andere\n")
    [question] = [line for line in run("load", "a.csv").stderr.splitlines() if line.startswith("Does")]
    run(*shlex.split(question.split("`")[answer])[1:])
    assert "Does" not in run("load", "b.csv").stderr
    query = "SELECT pattern_id FROM best_pattern WHERE kwic_id = '2'"
    assert run("sql", query, "--format", "csv").stdout.split()[1:] == [chosen, chosen]


SENSES = "lemma,pattern,implicature\nmow,1,cut\nmow,2,None of these fits\n"
SENSES += "reap,1,cut\nreap,2,gain by other means\nreap,3,None of these fits\n"
LAST_LABELS = {"s.csv": SENSES, "t.csv": BEST + "mow,1,A,2\nreap,1,A,2\nreap,2,A,3\n"}


@pytest.mark.parametrize("labels", [["none of these", "other"], ["2", "3"], ["mow:2", "reap:3"]])
def test_each_verbs_last_label_is_named_without_touching_a_sense(bench, labels):
    bench.load(LAST_LABELS, unclassified=labels)
    assert bench.column(CHOSEN) == ["unclassified", "2", "unclassified"]
    assert bench.rows(PATTERNS) == [("mow", "1"), ("reap", "1"), ("reap", "2")]


def test_a_new_pattern_may_take_the_id_of_such_a_label(bench):
    bench.load(LAST_LABELS, unclassified="none of these")
    bench.load({"new.csv": "lemma,pattern,implicature\nmow,2,shoot down\n", "more.csv": BEST + "mow,9,A,2\n"})
    assert bench.column("SELECT pattern_id FROM best_pattern WHERE kwic_id = '9'") == ["2"]


def test_the_user_decides_on_labels_that_would_be_faults_or_unclassified(bench):
    files = {"t.csv": BEST + "reap,1,A,none\nreap,2,A,?\nreap,3,A,other\n"}
    assert all("--unclassified" in fault.remedy for fault in bench.faults(files))
    bench.load(files, unclassified=["none", "?"], real_pattern="other")
    assert bench.column(CHOSEN) == ["unclassified", "unclassified", "other"]


def test_the_real_crowd_study_has_1004_uncovered_lines(run, shared):
    assert "--unclassified" in run("load", shared / "data/masc").stderr
    run("load", shared / "data/masc", "--unclassified", "none of the above")
    run("diagnose")
    assert run("sql", "SELECT sum(n_uncovered) FROM diagnosis", "--format", "csv").stdout.split()[1] == "1004"


UNNAMED = {
    "rows": "lemma,kwic_id,pattern,score\nreap,1,1,4\nreap,2,1,1\nreap,1,1,4\nreap,1,1,2\n",
    "an empty column": RATINGS + "reap,1,1,,4\nreap,2,1,NA,1\nreap,1,1,,4\nreap,1,1,,2\n",
    "lists": 'lemma,kwic_id,pattern,scores\nreap,1,1,"[4, 4, 2]"\nreap,2,1,1\n',
    "columns": "lemma,kwic_id,pattern,rating_1,rating_2,rating_3\nreap,1,1,4,4,2\nreap,2,1,1,,\n",
}


@pytest.mark.parametrize("form", UNNAMED)
def test_raters_without_names_are_places(bench, form):
    outcome = bench.load({"r.csv": UNNAMED[form]}, scale="1-5")
    assert "cannot be computed without names" in " ".join(outcome.notes)
    assert bench.column("SELECT score FROM rating ORDER BY kwic_id, annotator") == [4, 4, 2, 1]
    assert bench.rows("SELECT annotator, anonymous FROM annotator ORDER BY ALL") == [
        (f"anonymous {place}", True) for place in (1, 2, 3)
    ]


def test_two_files_of_unnamed_ratings_of_one_item_are_a_fault(bench):
    fault = bench.fault({"a.csv": UNNAMED["rows"], "b.csv": UNNAMED["rows"]}, scale="1-5")
    assert fault.file.endswith("b.csv") and "--annotator" in fault.remedy


def test_unnamed_votes_are_not_one_persons_choice_of_several(bench):
    bench.load({"t.csv": "lemma,kwic_id,best\nreap,1,1\nreap,1,1\nreap,1,2\n"})
    assert bench.column("SELECT pattern_id FROM best_pattern ORDER BY annotator") == ["1", "1", "2"]


def test_numbered_ratings_take_the_names_beside_them(bench):
    bench.load({"r.csv": "lemma,kwic_id,pattern,rater1,score1,rater2,score2\nreap,1,1,Jo,2,Ida,5\n"}, scale="1-5")
    assert bench.rows("SELECT annotator, score FROM rating ORDER BY ALL") == [("Ida", 5), ("Jo", 2)]


def test_more_ways_to_say_that_nothing_fits(bench):
    residual = ["NoneOfTheAbove", "otherSense", "no_pattern", "doesn't fit", "None of them", "No suitable sense"]
    residual += ["Other meaning (not listed)", "Does not fit any of the senses above", "keine passt", "new sense"]
    real = ["choose none of the candidates", "be other than expected", "make no sense", "give a new meaning to", "rest"]
    query = "SELECT list(text) FROM (SELECT unnest(?) AS text) WHERE detail.looks_unclassified(text)"
    assert bench.db.value(query, residual + real) == residual


def test_ratings_that_go_on_past_the_scale_are_not_taken_for_codes(bench):
    ratings = "lemma,kwic_id,pattern,annotator,score\nreap,1,1,A,6\nreap,2,1,A,7\n"
    remedy = bench.faults({"r.csv": ratings}, scale="1-5")[0].remedy
    assert "--scale" in remedy and "--missing" not in remedy


def test_a_later_dictionary_asks_about_a_zero_that_may_be_lost(bench):
    bench.load({"tags.csv": "lemma,kwic_id,best\nreap,1,1.1\n"})
    outcome = bench.load({"entry.csv": "lemma,pattern,implicature\nreap,1.1,cut\nreap,1.10,gain\n"})
    assert "pattern 1.1 and never 1.10" in " ".join(outcome.notes)
