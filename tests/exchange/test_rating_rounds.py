"""Workbooks that go out and come back while the study changes. The study is made up."""

import json
import re
import subprocess
import sys
from pathlib import Path

import duckdb
import openpyxl
import pytest

pytestmark = pytest.mark.slow

WORDINGS = {
    "1": ("[[Human]] fire [[Weapon]]", "[[Human]] shoots"),
    "2": ("[[Human]] fire [[Human 2]]", "[[Human]] dismisses [[Human 2]]"),
    "3": ("[[Human]] fire [[Artifact]]", "[[Human]] bakes clay"),
}
LINES = {"1": "She FIRED the gun", "2": "They FIRED the cook", "3": "He FIRED the pots"}
# Each line's own pattern gets 7, and the others 1 or 2.
SCORES = {(line, id): 7 if line == id else 1 + (id == "3") for line in LINES for id in WORDINGS}


def write_patterns(wordings):
    rows = [f"fire,{id},{definition},{implicature}" for id, (definition, implicature) in wordings.items()]
    Path("patterns.csv").write_text("\n".join(["lemma,pattern,definition,implicature", *rows]))


@pytest.fixture
def study(run):
    write_patterns(WORDINGS)
    Path("kwics.csv").write_text("lemma,kwic_id,text\n" + "".join(f"fire,{id},{text}\n" for id, text in LINES.items()))
    run("load", "patterns.csv", "kwics.csv")


@pytest.fixture
def rated(run, study):
    """A and B have rated and tagged every line, and C has a workbook that is still out."""
    run("sheet", "A", "B", "--scale", "1-7")
    run("sheet", "C", "--scale", "1-7", "--out", "late")
    for name in "AB":
        fill(f"sheets/ratings-{name}.xlsx")
    run("load", "sheets")


def query(sql):
    with duckdb.connect("pdev.duckdb", read_only=True) as connection:
        return connection.execute(sql).fetchall()


def scores(annotator, table="rating", where="true"):
    rows = query(f"SELECT kwic_id, pattern_id, score FROM {table} WHERE annotator = '{annotator}' AND {where}")
    return {(line, id): score for line, id, score in rows}


def cells_of(workbook):
    """Return the rows of the lemma's worksheet, each as its cells by the first line of their headings."""
    _, header, *rows = workbook.worksheets[1].iter_rows()
    return [dict(zip((cell.value.splitlines()[0] for cell in header), row, strict=True)) for row in rows]


def fill(path, score=None, *, lines=LINES, **others):
    """Give every rating as in SCORES or else `score`, and tag each line as its own pattern unless `best` is given."""
    workbook = openpyxl.load_workbook(path)
    for row in cells_of(workbook):
        line = row["kwic_id"].value
        if line in lines:
            for heading, cell in row.items():
                if heading.startswith("Pattern "):
                    cell.value = score or SCORES[line, heading.removeprefix("Pattern ")]
            for heading, value in (({"best": line} if "best" in row else {}) | others).items():
                row[heading].value = value
    workbook.save(path)


def headings(path):
    return list(cells_of(openpyxl.load_workbook(path))[0])


def progress(run):
    rows = json.loads(run("status", "--format", "json").stdout)
    return [(row["name"], row["state"], row["detail"]) for row in rows if row["item"] == "progress"]


@pytest.mark.parametrize("is_marked", [True, False])
def test_a_workbook_follows_a_renumbering(run, study, is_marked):
    run("sheet", "A", "--scale", "1-7")
    fill("sheets/ratings-A.xlsx")
    if not is_marked:  # As pdevdb 0.2 wrote them.
        workbook = openpyxl.load_workbook("sheets/ratings-A.xlsx")
        for cell in workbook.worksheets[1][1][1:]:
            cell.value = None
        workbook.save("sheets/ratings-A.xlsx")
    swap = {"1": "1", "2": "3", "3": "2"}
    write_patterns({swap[id]: wording for id, wording in WORDINGS.items()})
    run("load", "patterns.csv", "--replace")
    run("load", "sheets")
    assert scores("A") == {(line, swap[id]): score for (line, id), score in SCORES.items()}
    assert dict(query("SELECT kwic_id, pattern_id FROM best_pattern")) == swap


def test_patterns_without_wording_are_known_by_their_version(run):
    Path("tags.csv").write_text("lemma,kwic_id,text,best\nfire,1,She FIRED,1\nfire,2,They FIRED,2\n")
    run("load", "tags.csv")
    run("sheet", "A", "--tags")
    assert headings("sheets/ratings-A.xlsx")[4:] == ["best", "comment", "For reference: 1", "For reference: 2"]
    fill("sheets/ratings-A.xlsx")
    run("edit", "renumber", "fire", "1=2", "2=1")
    run("load", "sheets")
    assert query("SELECT kwic_id, pattern_id FROM best_pattern WHERE annotator = 'A' ORDER BY 1") == [
        ("1", "2"),
        ("2", "1"),
    ]
    assert query("SELECT scale_min FROM study") == [(None,)]


def test_a_workbook_that_comes_before_the_dictionary_keeps_its_wording(run, rated):
    run("load", "sheets", "--db", "other.duckdb")
    write_patterns({"1": WORDINGS["1"], "2": WORDINGS["3"], "3": WORDINGS["2"]})
    assert "renumbered" in run("load", "patterns.csv", "--replace", "--db", "other.duckdb").stderr
    chosen = run("sql", "SELECT DISTINCT pattern_id FROM best_pattern WHERE kwic_id = '2'", "--db", "other.duckdb")
    assert chosen.stdout.split()[-1] == "3"


def test_a_late_workbook_meets_a_merge_a_retirement_and_a_corrected_line(run, rated):
    run("edit", "merge", "fire", "1", "2")
    run("edit", "retire", "fire", "3")
    run("sql", "--write", "UPDATE kwic SET text = 'She FIRED the rifle' WHERE kwic_id = '1'")
    fill("late/ratings-C.xlsx")
    run("load", "late")
    assert scores("C") == {("1", "1"): 7, ("2", "1"): 7, ("3", "1"): 1}
    assert scores("C", "detail.round_rating") == SCORES
    assert query("SELECT text FROM kwic WHERE kwic_id = '1'") == [("She FIRED the rifle",)]


@pytest.mark.parametrize("text", ["<b>She</b> FIRED the gun", "<p>She FIRED<g/>, he said.</p> <s>So"])
def test_a_line_with_markup_comes_back_as_it_went_out(run, study, text):
    span = f"target_start = {text.index('FIRED')}, target_end = {text.index('FIRED') + 5}"
    run("sql", "--write", f"UPDATE kwic SET text = '{text}', {span} WHERE kwic_id = '1'")
    before = query("FROM kwic ORDER BY ALL")
    run("sheet", "A", "--scale", "1-7")
    fill("sheets/ratings-A.xlsx")
    run("load", "sheets")
    Path("lines.csv").write_text(run("lines", "fire", "--format", "csv").stdout)
    run("load", "lines.csv")
    assert scores("A") == SCORES
    assert query("FROM kwic ORDER BY ALL") == before


def test_exploitations_survive_tagging_in_a_spreadsheet(run, study):
    Path("tags.csv").write_text("lemma,kwic_id,best\nfire,1,1.f\nfire,2,2\n")
    run("load", "tags.csv")
    saved = run("lines", "fire", "--format", "csv").stdout
    Path("lines.csv").write_text(saved.replace("fire,3,,", "fire,3,3,"))
    run("load", "lines.csv")
    tags = query("SELECT kwic_id, pattern_id, exploitation FROM best_pattern ORDER BY ALL")
    assert tags == [("1", "1", "figurative"), ("2", "2", None), ("3", "3", None)]


def test_the_writers_older_tags_do_not_put_off_the_advice_from_fresh_ratings(run, study):
    Path("tags.csv").write_text("lemma,kwic_id,best\nfire,1,1\n")
    run("load", "tags.csv")
    run("edit", "reword", "fire", "1", "--definition", "[[Human]] fire [[Firearm]]")
    assert "Have the changes judged" in run("show", "fire").stdout
    run("sheet", "A", "--scale", "1-7")
    fill("sheets/ratings-A.xlsx")
    run("load", "sheets")
    page = run("show", "fire").stdout
    assert "Have the changes judged" not in page
    assert re.findall(r"^  -  (.*?)\.", page, re.MULTILINE)[-1] == "Check the earlier tags"
    run("edit", "reword", "fire", "2", "--implicature", "sacks")
    assert "Have the changes judged" in run("show", "fire").stdout


def test_the_advised_workbooks_stand_beside_those_that_came_back(run, rated):
    returned = Path("sheets/ratings-A.xlsx").read_bytes()
    assert "`pdevdb sheet --changed`" in run("edit", "merge", "fire", "1", "2").stderr
    run("sheet", "--changed")
    assert Path("sheets/ratings-A.xlsx").read_bytes() == returned
    fill("sheets/ratings-A+2.xlsx", 4, best="1")
    assert "already exists" in run("sheet", "--changed", code=1).stderr
    run("load", "sheets")
    assert scores("A", where="pattern_id = '1'") == {(line, "1"): 4 for line in LINES}


def test_changes_make_a_new_round_that_keeps_the_rest(run, rated):
    run("edit", "merge", "fire", "1", "2")
    assert "new round, 2," in run("sheet", "--changed", "--overwrite").stderr
    assert headings("sheets/ratings-A.xlsx")[4:] == ["Pattern 1", "best", "comment", "For reference: 3"]
    fill("sheets/ratings-A.xlsx", 4, best="1")
    assert "keeps each judgment" in run("load", "sheets").stderr
    unchanged = {key: score for key, score in SCORES.items() if key[1] == "3"}
    assert scores("A") == unchanged | {(line, "1"): 4 for line in LINES}
    assert scores("A", "detail.round_rating", "round = '1'") == SCORES
    assert query("SELECT count(*) FROM detail.kept_judgment WHERE annotator = 'A'") == [(3,)]
    assert progress(run) == [
        ("A", "finished", "round 2: 3 of 3 KWICs"),
        ("B", "nothing returned", "round 2: 0 of 3 KWICs"),
    ]

    # A reminder stays in the round. Its answers outdo the higher ones that were merged, even after another edit.
    [reminder] = json.loads(run("sheet", "--changed", "--overwrite", "--format", "json").stdout)
    assert (reminder["annotator"], reminder["round"], reminder["ratings"]) == ("B", "2", 3)
    fill("sheets/ratings-B.xlsx", 2, best="1")
    run("edit", "renumber", "fire", "1=5")
    fill("late/ratings-C.xlsx")
    run("load", "sheets", "late")
    assert scores("B") == unchanged | {(line, "5"): 2 for line in LINES}
    assert (scores("C"), scores("C", "detail.round_rating", "round = '1'")) == ({}, SCORES)
    assert "nothing to ask" in run("sheet", "--changed", "--overwrite").stderr


def test_a_new_pattern_may_become_the_best(run, rated):
    run("edit", "add", "fire", "4", "--definition", "[[Engine]] fire [NO OBJ]")
    run("sheet", "A", "--changed", "--out", "more")
    assert [name for name in headings("more/ratings-A.xlsx") if name.startswith("Pattern")] == ["Pattern 4"]
    fill("more/ratings-A.xlsx", 6, best="4")
    run("load", "more", "--unlisted", "lowest")  # What was not asked is not unlisted.
    assert scores("A") == SCORES | {(line, "4"): 6 for line in LINES}
    assert query("SELECT DISTINCT pattern_id FROM best_pattern WHERE annotator = 'A'") == [("4",)]
    assert query("SELECT DISTINCT annotator FROM detail.needs_judging") == [("B",)]


def test_asking_again_opens_a_round_and_load_can_name_it(run, rated):
    run("sheet", "A", "B", "--out", "again")
    fill("again/ratings-A.xlsx", 3)
    run("load", "again/ratings-A.xlsx", "--round", "final")
    fill("again/ratings-B.xlsx", 5)
    fill("late/ratings-C.xlsx")
    run("load", "again", "late")
    assert query("SELECT round, annotator, max(score) FROM detail.round_rating GROUP BY ALL ORDER BY ALL") == [
        *(("1", name, 7) for name in "ABC"),
        ("final", "A", 3),
        ("final", "B", 5),
    ]
    assert [state for _, state, _ in progress(run)] == ["finished"] * 2


def test_progress_and_answers_that_are_never_erased(run, study):
    run("sheet", "A", "B", "--scale", "1-7")
    run("sheet", "A", "B", "--scale", "1-7", "--overwrite")  # They are blank.
    fill("sheets/ratings-A.xlsx", lines=["1", "2"])
    before = Path("sheets/ratings-A.xlsx").read_bytes()
    assert "never loaded" in run("sheet", "A", "B", "--scale", "1-7", "--overwrite", code=1).stderr
    assert Path("sheets/ratings-A.xlsx").read_bytes() == before
    run("load", "sheets")
    assert progress(run) == [
        ("A", "unfinished", "round 1: 2 of 3 KWICs"),
        ("B", "nothing returned", "round 1: 0 of 3 KWICs"),
    ]
    run("sheet", "A", "--overwrite")
    fill("sheets/ratings-A.xlsx", lines=["3"])
    run("load", "sheets", "--replace")  # The new workbook has not lost the old one's answers.
    assert scores("A") == SCORES


def test_disputes_are_decided_with_the_comments_in_view(run, rated):
    fill("late/ratings-C.xlsx", lines=["2"], best="3", comment="a kiln?")
    run("load", "late")
    assert query("SELECT kwic_id, annotator, remark FROM detail.rater_comment") == [("2", "C", "a kiln?")]
    assert "(2) They FIRED the cook\n    >  C: a kiln?" in run("show", "fire").stdout
    run("sheet", "Lex", "--adjudicate", "--out", "open")
    [row] = cells_of(openpyxl.load_workbook("open/decisions-Lex.xlsx"))
    assert (row["choices"].value, row["raters' comments"].value) == ("2: A and B\n3: C", "C: a kiln?")
    fill("open/decisions-Lex.xlsx", decision="2, 3")
    assert "more than one" in run("load", "open", code=1).stderr
    fill("open/decisions-Lex.xlsx", decision="3.f", reason="a joke")
    run("edit", "renumber", "fire", "2=3", "3=2")
    run("load", "open")
    assert query("FROM adjudication") == [("fire", "2", "2", "figurative", "Lex", "a joke")]
    assert query("SELECT count(*) FROM annotator") == [(3,)]
    assert "nothing to ask" in run("sheet", "Lex", "--adjudicate", "--out", "again").stderr


def test_examples_give_no_line_away_and_sorted_rows_load(run, study):
    Path("examples.csv").write_text("lemma,pattern,example\nfire,1,she fired the gun.\nfire,1,Fire a rifle\n")
    run("load", "examples.csv")
    run("edit", "pin", "fire", "2", "2")
    run("sheet", "A", "--scale", "1-7")
    fill("sheets/ratings-A.xlsx")
    workbook = openpyxl.load_workbook("sheets/ratings-A.xlsx")
    worksheet = workbook.worksheets[1]
    assert [cell.value.splitlines()[3:] for cell in worksheet[2][4:6]] == [["e.g. Fire a rifle"], []]
    assert (worksheet.protection.sheet, worksheet.auto_filter.ref) == (False, "A2:I5")
    for first, last in zip(worksheet[3], worksheet[5], strict=True):
        first.value, last.value = last.value, first.value
    workbook.save("sheets/ratings-A.xlsx")
    run("load", "sheets")
    assert scores("A") == SCORES
    assert query("FROM detail.carried_judgment") == []


def test_settling_asks_for_unjudged_lines_and_newcomers(run, study):
    Path("ratings.csv").write_text("lemma,kwic_id,annotator,Pattern 1,Pattern 2,Pattern 3\nfire,1,A,7,1,1\n")
    run("load", "ratings.csv", "--scale", "1-7")
    result = run("sheet", "A", "B", "--settle", "--format", "json")
    assert [(row["annotator"], row["kwics"], row["round"]) for row in json.loads(result.stdout)] == [
        ("A", 2, "1"),
        ("B", 3, "1"),
    ]
    # One person's verdict needs ten KWICs and three annotators.
    assert "7 more KWICs" in result.stderr
    assert "1 new annotator" in result.stderr


def test_settling_gives_a_panel_the_same_new_lines(run, study):
    Path("more.csv").write_text("lemma,kwic_id,text\n" + "".join(f"fire,m{n},We FIRED {n}\n" for n in range(300)))
    rows = [f"fire,{line},{name},7,{7 if line == '1' else 1},1" for line in LINES for name in "ABCD"]
    Path("ratings.csv").write_text("\n".join(["lemma,kwic_id,annotator,Pattern 1,Pattern 2,Pattern 3", *rows]))
    run("load", "ratings.csv", "more.csv", "--scale", "1-7")
    run("exclude", "D")
    plans = json.loads(run("diagnose", "--show", "plan", "--format", "json").stdout)
    run("sheet", "--settle")
    asked = dict(query("SELECT annotator, kwic_ids FROM detail.request WHERE round = '1'"))
    assert asked == dict.fromkeys("ABC", asked["A"])
    assert len(asked["A"]) == max(plan["more_kwics"] for plan in plans)
    assert not set(asked["A"]) & set(LINES)


def test_undoing_an_edit_says_whose_workbooks_show_it(run, study):
    run("edit", "merge", "fire", "1", "2")
    run("sheet", "A", "--tags")
    assert "The workbooks of A show" in run("edit", "undo").stderr


def test_a_full_disk_gives_only_the_message(study):
    resource = pytest.importorskip("resource")

    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    command = [sys.executable, "-m", "pdevdb", "sheet", "A", "--scale", "1-7"]
    ended = subprocess.run(command, preexec_fn=limit_files, capture_output=True, text=True, check=False)
    assert (ended.returncode, len(ended.stderr.splitlines())) == (1, 1)
    assert "free space" in ended.stderr
    assert list(Path("sheets").iterdir()) == []


@pytest.mark.parametrize("at_once", [False, True])
def test_a_correction_reaches_the_round_that_only_kept_the_judgment(run, rated, at_once):
    run("edit", "merge", "fire", "1", "2")
    run("sheet", "--changed", "--out", "again")
    fill("again/ratings-A.xlsx", 5, best="1")
    if not at_once:
        run("load", "again")
    fill("sheets/ratings-A.xlsx", 4, lines=["3"], best="u")
    fill("sheets/ratings-B.xlsx", lines=["3"], best="u", **{"Pattern 2": 6, "Pattern 3": None})
    assert "a later round had kept" in run("load", "sheets", "again", "--replace").output
    assert scores("A", where="kwic_id = '3'") == {("3", "1"): 5, ("3", "3"): 4}  # The new answer stands.
    assert scores("B", where="kwic_id = '3'") == {("3", "1"): 6}
    assert query("SELECT pattern_id FROM best_pattern WHERE kwic_id = '3' AND annotator = 'B'") == [("unclassified",)]


def test_a_correction_leaves_an_independent_round_alone(run, rated):
    run("sheet", "A", "B", "--round", "2", "--out", "again")
    for name in "AB":  # B's comes back after the round has begun.
        fill(f"again/ratings-{name}.xlsx")
        run("load", f"again/ratings-{name}.xlsx")
    assert not query("FROM detail.kept_judgment")
    fill("sheets/ratings-B.xlsx", 4)
    run("load", "sheets", "--replace")
    assert scores("B") == SCORES


def test_late_answers_on_a_retired_pattern_are_named(run, rated):
    run("edit", "retire", "fire", "3")
    fill("late/ratings-C.xlsx")
    assert "not in the results: fire 3." in run("load", "late").output
