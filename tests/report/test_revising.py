"""Advice, names, and what the report and `show` say of an entry that was revised."""

import json
import re
import shlex

import pytest

from pdevdb.analysis.diagnosis.names import names_of

pytestmark = pytest.mark.slow

expect = pytest.importorskip("playwright.sync_api").expect

RATINGS = "lemma kwic_id pattern annotator score text"
FIRST, SECOND, THIRD = (f"go%2:38:0{n}::" for n in range(3))


@pytest.fixture
def rated(run, table):
    """Ann and Bob find that two sense keys fit lines 0 to 7, but always prefer different ones."""
    meanings = [(FIRST, "move along"), (SECOND, "travel; fare"), (THIRD, "stop working")]
    scores = {"Ann": (7, 6, 1), "Bob": (6, 7, 1)}
    rows = [
        ("go", kwic, pattern, who, score, f"They GO to {kwic}.")
        for kwic in range(12)
        for who, liked in scores.items()
        for (pattern, _), score in zip(meanings, liked if kwic < 8 else (1, 1, 7), strict=True)
    ]
    entry = table("patterns.csv", "lemma pattern implicature", [("go", *meaning) for meaning in meanings])
    return run("analyze", entry, table("ratings.csv", RATINGS, rows), "--scale", "1-7").stdout


def test_a_name_is_a_short_label_and_a_few_words(db):
    patterns = [
        ("1", "[[Human | Institution]] stops work on [[Plan | Activity]] before it is finished"),
        ("go%2:38:00::", "move (along); fare"),
        ("go%2:30:00::", None),
        ("move%2:30:00::", None),  # Its numbers alone would be the last one's too.
        ("50%off", None),
    ]
    with db.atomic(), db.writing():
        db.execute("INSERT INTO lemma (lemma) VALUES ('go')")
        for pattern in patterns:
            db.execute("INSERT INTO pattern (lemma, pattern_id, implicature) VALUES ('go', ?, ?)", *pattern)
    names = names_of(db, "go")
    assert [names.whole(pattern_id) for pattern_id, _ in patterns] == [
        "1 (stops work on Plan or Activity before it...)",
        "2:38:00 (move along)",
        "go%2:30:00::",
        "move%2:30:00::",
        "50%off",
    ]


def test_the_terminal_gives_names_and_data_keeps_the_ids(run, rated):
    second_finding = " ".join(rated.split("\n- ")[1].split())  # However wide the terminal is.
    assert second_finding.startswith("What to change next, in go: Merge 2:38:00 (move along) and 2:38:01 (travel).")
    for words in (["show", "go"], ["rivals"], ["rivals", "go", "2:38:00", "2:38:01"], ["merge"]):
        page = re.sub("`.*?`", "", run(*words).stdout)
        assert "2:38:00" in page
        assert "move" in page
        assert "go%" not in page
    assert json.loads(run("rivals", "--format", "json").stdout)[0]["pattern_a"] == FIRST
    assert FIRST in run("merge", "--format", "csv").stdout


def test_following_the_advice_leads_on_from_a_merge_to_a_new_round(run, rated):
    run(*shlex.split(re.search("To make it: `pdevdb (.*)`", rated)[1]))
    page = run("show", "go").stdout
    assert "given on the old wording" in page
    assert "travel; fare" in page
    assert "Have the changes judged" in page
    for command in re.findall("To start: `pdevdb (.*)`", page):
        run(*shlex.split(command))


def test_every_command_advised_for_the_demo_runs(run, study):
    commands = []
    for lemma in json.loads(run("sql", "SELECT lemma FROM diagnosis", "--format", "json").stdout):
        commands += re.findall("To start: `pdevdb (.*)`", run("show", lemma["lemma"]).stdout)
    assert len(commands) > 3
    for command in commands:
        assert run(*shlex.split(command)).output


def test_a_pair_that_is_kept_apart_is_not_advised_again(run, rated):
    run("edit", "keep", "go", FIRST, SECOND, "--why", "Two registers")
    page = run("show", "go").stdout
    assert "Do not merge. You decided" in page
    assert "edit merge" not in page


def test_gaps_never_give_a_plain_no(run, table):
    rows = [("go", kwic, 1 + kwic % 2, who, 7, "They GO.") for kwic in range(12) for who in "AB"]
    run("load", table("ratings.csv", RATINGS, rows), "--scale", "1-7")
    assert "Do not merge yet. Whether patterns compete is not known" in run("show", "go").stdout


def test_the_report_follows_an_edit_a_round_a_comment_and_a_decision(run, rated, table, visit, tmp_path):
    def page():
        run("report")
        opened = visit(tmp_path / "pdev.duckdb")
        opened.locator(".overview a").click()
        return opened.locator("article")

    run("edit", "reword", "go", SECOND, "--implicature", "ride", "--why", "<i>Sharper</i>")
    entry = page()
    expect(entry.locator(".wordings")).to_contain_text("old wording of 2:38:01: travel; fare")
    expect(entry.locator(".history")).to_contain_text("<i>Sharper</i>")

    fitting = {kwic: (FIRST, SECOND, THIRD)[kwic % 3] for kwic in range(12)}
    rows = [
        ("go", kwic, pattern, who, 7 if pattern == best else 1, "<b>Odd" if (kwic, who) == (3, "Bob") else "")
        for kwic, best in fitting.items()
        for pattern in (FIRST, SECOND, THIRD)
        for who in ("Ann", "Bob")
    ]
    run("load", table("again.csv", "lemma kwic_id pattern annotator score comment", rows), "--round", "2")
    run("sql", "--write", f"INSERT INTO adjudication VALUES ('go', '5', '{THIRD}', NULL, 'Eve', 'It broke')")
    entry = page()
    expect(entry.locator(".rounds")).to_contain_text("to 1.00")
    expect(entry.locator(".rounds")).to_contain_text("2:38:00 (move along) and 2:38:01 (travel) both fit 8 of the 8")
    lines = entry.locator(".kwics button:visible")
    expect(lines.filter(has_text="GO to 5.").first).to_contain_text("Decided by Eve: 2:38:02 (stop working). It broke")
    lines.filter(has_text="GO to 3.").first.click()
    expect(entry.page.locator("dialog blockquote")).to_contain_text("Bob on 2:38:00: <b>Odd")
