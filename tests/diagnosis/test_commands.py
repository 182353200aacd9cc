"""The commands, straight after `load`, on each kind of study."""

import json
import re
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

from pdevdb.common.choices import THRESHOLDS
from pdevdb.store import Database, Stage, refresh

pytestmark = pytest.mark.slow

DICTIONARY = """lemma\tpattern\tdefinition\timplicature
approve\t1\t[[Human]] approve [[Plan | Rule]]\t[[Human]] accepts it
approve\t2\t[[Human]] approve [[Document]]\t[[Human]] signs it
approve\t3\t[[Human]] approve [NO OBJ] (of [[Anything]])\t[[Human]] likes it
"""
SCORES = {"1": "77777111", "2": "77777111", "3": "11111112"}
RATINGS = "lemma,kwic_id,pattern,annotator,score,text\n" + "".join(
    f"approve,{kwic},{pattern},{who},{score},They APPROVED deal {kwic}\n"
    for pattern, scores in SCORES.items()
    for kwic, score in enumerate(scores, 1)
    for who in "AB"
)


def tags(*given):
    return "lemma\tpattern\tleft\tnode\tright\n" + "".join(
        f"approve\t{tag}\tThey\tapproved\tdeal {n}\n" for n, tag in enumerate(given)
    )


@pytest.fixture
def load(run):
    def command(name, text, *options):
        Path(name).write_text(text, encoding="utf-8")
        run("load", name, *options)

    return command


@pytest.fixture
def study(load):
    load("patterns.tsv", DICTIONARY)
    load("ratings.csv", RATINGS, "--scale", "1-7")


def words(result):
    return " ".join(result.stdout.split())


def store_forecast(db):
    db.execute("INSERT INTO predicted_rivalry SELECT *, 10 + pattern_b::INTEGER, 'made up' FROM detail.pattern_pair")


def forecast():
    with Database(Path("pdev.duckdb")) as db:
        refresh(db, Stage("forecast", store_forecast, ("pattern",), ("predicted_rivalry",)))


def test_show(study, run):
    page = words(run("show", "Approve"))
    for expected in (
        "Competing patterns (clear)",
        "No pattern covers 3 of its 8 KWICs",
        "likes it Not seen in this sample",
        "Conditional rivalry 21.0, mean 14.2",
        "1 [[Human]] approve [[*Plan* | *Rule*]] [[Human]] *accepts* it 2 [[Human]] approve [[*Document*]]",
        "21.0 21.0 (1) They APPROVED deal 1",
        "(8) They APPROVED deal 8 Nearest is 3 (likes it), at 6.0",
        "Ratings: ordinal alpha 1.00",
    ):
        assert expected in page
    rows = json.loads(run("show", "approve", "--format", "json").stdout)
    assert [(row["n_fits"], row["unseen"]) for row in rows] == [(5, False), (5, False), (0, True)]


def test_rivals(study, run):
    assert "approve 1 2 21 14.2 5 0 0 competing (clear), duplicates" in words(run("rivals"))
    assert len(json.loads(run("rivals", "approve", "--format", "json").stdout)) == 3
    assert len(json.loads(run("rivals", "--top", 1, "--format", "json").stdout)) == 1
    assert len(json.loads(run("rivals", "approve", 2, 1, "--format", "json").stdout)) == 5
    assert "(5) They APPROVED deal 5" in words(run("rivals", "approve", 1, 2))
    assert "two patterns" in run("rivals", "approve", 1, code=1).stderr
    assert "Did you mean approve?" in run("rivals", "aprove", code=1).stderr


def test_slot_distances_stand_beside_a_pair(study, run):
    Path("vectors.txt").write_text("4 2\nhuman 1 0\nplan 1 0\nrule 1 0\ndocument 0 1\n")
    run("distances", "--vectors", "vectors.txt")
    assert "subject 0.00, object 0.50." in words(run("rivals", "approve", 1, 2))
    assert "subject 0.00, object only in 1, adverbial only in 3." in words(run("rivals", "approve", 1, 3))


def test_merge(study, run):
    page = words(run("merge", "approve", 1, 3))
    assert "no data is changed" in page
    assert "edit merge" not in page
    assert "Caution. They differ in syntax" in page
    assert "approve 1, 2 1 0 0 0 Not worth making" in words(run("merge"))
    assert "It has 1 (accepts it), 2 (signs it), 3" in run("merge", "approve", 1, 4, code=1).stderr


def test_thresholds_are_set_shown_and_reset(study, run):
    def thresholds(*options):
        rows = json.loads(run("diagnose", "--show", "thresholds", "--format", "json", *options).stdout)
        return {row["threshold"]: row["value"] for row in rows}

    assert thresholds("--min-kwics", 6) == THRESHOLDS | {"min_kwics": 6}
    assert "Competing" not in words(run("show", "approve"))
    assert thresholds("--reset", "--fit", 14) == THRESHOLDS | {"fit": 14}
    in_help = re.findall(r"--([a-z-]+) N .*? At first ([\d.]+)\.", words(run("diagnose", "--help")))
    assert {name.replace("-", "_"): float(value) for name, value in in_help} == THRESHOLDS


def test_ratings_without_a_dictionary(load, run):
    load("ratings.csv", RATINGS, "--scale", "1-7")
    assert "They look like duplicates" in words(run("show", "approve"))


def test_a_dictionary_without_ratings(load, run):
    load("patterns.tsv", DICTIONARY)
    assert "No diagnosis" in words(run("show", "approve"))
    assert "Not rated. 1 [[Human]] approve [[*Plan*" in words(run("rivals", "approve", 1, 2))
    assert "pdevdb forecast" in run("rivals").stderr
    assert run("rivals", "--format", "json").stdout.strip() == "[]"
    assert "Cannot be judged" in words(run("merge", "approve", 1, 2))
    assert "two annotators" in run("agreement").stderr


def test_forecasts_are_marked_and_never_stale(study, run, load):
    load("more.tsv", DICTIONARY.replace("approve", "endorse"))
    forecast()
    rows = json.loads(run("rivals", "--format", "json").stdout)
    assert [(row["lemma"], row["mean_rivalry"] is None) for row in rows] == 3 * [("approve", False)] + 3 * [
        ("endorse", True)
    ]
    assert [row["forecast"] for row in rows[3:]] == [13, 13, 12]
    assert "not a measurement" in run("rivals").stderr
    assert "Forecast, not a measurement: mean rivalry 13.0 (made up)" in words(run("show", "endorse"))
    with duckdb.connect("pdev.duckdb") as other_tool:
        other_tool.execute("UPDATE pattern SET implicature = 'changed'")
    assert "forecast" not in run("rivals", "--format", "csv").stdout


def test_tags_only(load, run):
    load("a.tsv", tags("1", "1.f", "2", "2", "u", "x", "1", "3"))
    page = words(run("show", "approve"))
    assert "Has 50.0% of the tags, 33.3% of them exploitations" in page
    assert "12.5% unclassified, 12.5% not this verb, 12.5% exploitations (figurative 12.5%)" in page
    load("b.tsv", tags("2", "2", "2", "1", "u", "x", "1", "3"), "--annotator", "B")
    assert "Annotators confused the two on 3 KWICs" in words(run("show", "approve"))
    assert "approve 1 2 3" in words(run("rivals"))


def test_text_cannot_drive_the_terminal(study, run):
    run("sql", "--write", "UPDATE kwic SET text = chr(27) || '[2J', target_start = NULL, target_end = NULL")
    page = run("show", "approve").stdout
    assert "\N{REPLACEMENT CHARACTER}[2J" in page
    assert "\x1b" not in page


def test_current_results_need_no_heavy_library_and_no_write(study, run):
    run("show", "approve")
    before = Path("pdev.duckdb").read_bytes()
    script = (
        "import sys; from pdevdb.cli import app\n"
        "for command in (['show', 'approve'], ['rivals']): app(command, standalone_mode=False)\n"
        "assert not {'numpy', 'pandas', 'scipy'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)
    assert Path("pdev.duckdb").read_bytes() == before


def test_the_summary_names_who_is_excluded(load, run):
    load("a.tsv", tags("1", "2"), "--annotator", "Bo")
    run("exclude", "Bo")
    assert "leaving out Bo (excluded)" in words(run("analyze", "--no-report"))
