"""Rating sheets and tags as people type them."""

import pytest

RATINGS = "SELECT pattern_id, score FROM rating ORDER BY ALL"


def sheet(headings="Pattern 1;Pattern 2", best="2", ids="kwic_id"):
    return {"s.csv": f"Scale: 1-7\nlemma;{ids};annotator;text;{headings};best\ngo;1;A;It WENT;3;7;{best}\n"}


@pytest.mark.parametrize(
    "form",
    ["Pattern{}", "pattern_{}", "Pattern.{}", "P{}", "{}", "Sense {}", "Pattern {} (move)", "Pattern {}: to move"],
)
def test_a_patterns_heading_gives_its_number(bench, form):
    bench.load(sheet(f"{form.format(1)};{form.format(2)}"))
    assert bench.rows(RATINGS) == [("1", 3), ("2", 7)]
    assert bench.column("SELECT pattern_id FROM pattern ORDER BY ALL") == ["1", "2"]


@pytest.mark.parametrize("best", ["?", "1?", "none", "1 or 2", "1/2", "1+2", "1 2", "P2", "02"])
def test_a_doubtful_tag_does_not_become_a_pattern(bench, best):
    fault = bench.fault({"p.csv": "lemma,pattern,implicature\ngo,1,moves\ngo,2,leaves\n", **sheet(best=best)})
    assert fault.line == 3 and repr(best) in fault.cause


def test_a_best_pattern_that_nobody_rated_is_pointed_out(bench):
    [warning] = bench.load(sheet(best="0")).warnings
    assert "pattern 0 of go" in warning.cause


@pytest.mark.parametrize("form", ["Best {}", "best_pattern_{}", "Tag {}", "WSD_{}"])
def test_a_column_of_tags_for_each_annotator(bench, form):
    bench.load({"t.csv": f"lemma,kwic_id,text,{form.format('Ann')},{form.format('Bo')}\ngo,1,It went,2.f,u\n"})
    assert bench.rows("SELECT annotator, pattern_id, exploitation FROM best_pattern ORDER BY ALL") == [
        *(("Ann", "2", "figurative"), ("Bo", "unclassified", None))
    ]


def test_a_column_that_was_not_understood_is_named(bench):
    [note] = bench.load(sheet("Pattern 1;Patern 2", best="1")).notes
    assert "not read as ratings or tags: 'Patern 2'" in note


def test_a_sheet_without_line_ids_is_told_so(bench):
    fault = bench.fault(sheet(ids="Zeile"))
    assert "kind sheet needs a column kwic_id" in fault.cause
    bench.load(sheet(ids="Line no."))
    assert bench.rows(RATINGS) == [("1", 3), ("2", 7)]


def test_the_remedy_for_a_column_of_ratings_for_each_annotator_works(bench):
    table = "lemma,kwic_id,pattern,{0}Ann,{0}Roberta\ngo,1,1,2,5\n"
    assert "LikAnn" in bench.fault({"r.csv": table.format("")}, scale="1-5").remedy
    bench.load({"r.csv": table.format("Lik")}, scale="1-5")
    assert bench.rows("SELECT annotator, score FROM rating ORDER BY ALL") == [("Ann", 2), ("Roberta", 5)]


def test_an_irregular_verb_in_capitals_is_the_target(bench):
    lines = ["go,1,The BBC WENT on", "go,2,She has GONE", "drive,3,He DROVE", "buy.v,4,A CD was BOUGHT", "go,5,The BBC"]
    lines += ["leave,6,I LEFT", "leave,7,I LEAVE"]
    bench.load({"k.csv": "\n".join(["lemma,kwic_id,text", *lines])})
    assert bench.targets() == ["WENT", "GONE", "DROVE", "BOUGHT", None, "LEFT", "LEAVE"]


def test_a_title_that_denies_made_up_lines_leaves_the_study_real(bench):
    bench.load({"k.csv": "Corpus lines; no made-up examples\nlemma,kwic_id,text\ngo,1,It went\n"})
    assert bench.column("SELECT made_up FROM study") == [False]


def test_years_in_a_title_are_not_a_scale(bench):
    text = sheet()["s.csv"].replace("Scale: 1-7", "Ratings at large scale 2025-2026")
    bench.load({"s.csv": text}, scale="1-7")
    assert bench.rows("SELECT scale_min, scale_max FROM study") == [(1, 7)]
