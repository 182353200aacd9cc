"""What the report holds, and when it is written."""

import html
import re
import subprocess
import sys
import webbrowser
from pathlib import Path

import duckdb
import pytest

from pdevdb.common import resources
from pdevdb.output.report import lines as kwic_lines
from pdevdb.output.report import selection, write_report
from pdevdb.store import Database

pytestmark = pytest.mark.slow

REPORT = Path("pdev-report.html")


def words(path=REPORT):
    """The report's text, without its scripts and tags."""
    page = re.sub(r"<(script|style)\b.*?</\1>", "", path.read_text(encoding="utf-8"), flags=re.DOTALL)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page)).split())


def test_it_gives_findings_then_lemmas_agreement_regressions_and_settings(demo_file):
    text = words(demo_file.with_name("demo-report.html"))
    parts = ["This study is made up", "Patterns compete in 3 of 8", "Competing pairs", "Agreement between annotators"]
    places = [text.index(part) for part in (*parts, "paper refined Term", "Rating scale 1 to 7")]
    assert places == sorted(places)


def test_a_current_report_is_left_alone_at_the_cost_of_duckdb_only(run, study):
    run("report")
    written = REPORT.stat().st_mtime_ns
    script = (
        "import sys; from pdevdb.cli import app; app(['report'], standalone_mode=False);"
        "print(*sys.modules.keys() & {'jinja2', 'numpy', 'pandas', 'vl_convert'})"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout.strip() == b""
    assert REPORT.stat().st_mtime_ns == written


@pytest.mark.parametrize(
    ("change", "shown"),
    [
        (["sql", "--write", "UPDATE kwic SET text = text || ' Indeed.'"], "Indeed."),
        (["diagnose", "--fit", "17"], "is 17 or more"),
        (["exclude", "SimC"], "Excluded annotators SimC"),
        (["sql", "--write", "INSERT INTO pattern_example VALUES ('sow', '1', 'We sow peas.')"], "We sow peas."),
        (["edit", "keep", "scrap", "1", "2", "--why", "Two registers"], "Two registers"),
    ],
)
def test_a_change_replaces_the_earlier_report(run, study, change, shown):
    run("report")
    assert shown not in words()
    run(*change)
    run("report")
    assert shown in words()


@pytest.mark.parametrize("edited", [False, True])
def test_a_users_file_or_edit_is_replaced_only_when_asked(run, study, edited):
    if edited:
        run("report")
    with REPORT.open("a") as file:
        file.write("My notes")
    assert "--overwrite" in run("report", code=1).stderr
    assert "My notes" in words()
    run("report", "--overwrite")
    assert "My notes" not in words()


def test_the_study_itself_is_no_place_for_the_report(run, study):
    assert ".html" in run("report", "--out", study, "--overwrite", code=1).stderr


def test_open_shows_it(run, study, monkeypatch):
    opened = []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    assert "No browser" in run("report", "--open").stderr
    assert opened == [REPORT.resolve().as_uri()]


def test_it_names_no_folder(run, study, tmp_path):
    (tmp_path / "mine.vec").write_text("2 2\nhuman 1 0\nplant 0 1\n")
    run("analyze", "--vectors", tmp_path / "mine.vec", "--db", study)
    assert "mine.vec" in words()
    assert tmp_path.name not in REPORT.read_text(encoding="utf-8")


def test_forecasts_are_marked_and_stale_ones_left_out(run, study):
    run("forecast", "--encoder", "none")
    run("report")
    assert "Entries that nobody has judged forecast" in words()
    assert "Pairs likely to compete forecast" in words()
    assert "forecast A model expected" in words()
    with duckdb.connect(study) as other_tool:
        other_tool.execute("UPDATE pattern SET implicature = 'changed' WHERE lemma = 'sow'")
    with Database(study) as db:
        write_report(db)
    assert not re.search("Forecast rivalry|likely to compete|A model expected", words())
    assert re.search(r"changed after they were computed: [^.]*forecast", words())


def test_tags_alone_give_shares_examples_and_the_classifiers_scores(run, table):
    tags = ["1"] * 10 + ["1.f"] * 2 + ["2"] * 4 + ["u"] * 4
    lines = [("run", tag, f"Line {n}: they", "run", "home" if tag != "2" else "a shop") for n, tag in enumerate(tags)]
    run("load", table("tags.csv", "lemma pattern left node right", lines))
    run("classify", "evaluate", "--model", "lexical", "--seeds", "1")
    run("report")
    text = words()
    assert "Unclassified: 20.0%" in text
    assert "Exploitations: 10.0% (figurative 10.0%)" in text
    assert re.search(r"2 (As in: Line \d+: they run a shop ){2}25\.0%", text)
    assert "lexical 100.0 100.0 100.0" in text
    assert "Which patterns of run the classifier confuses" in text


def test_a_dictionary_alone_gives_its_most_similar_definitions(run):
    run("analyze", resources.SAMPLE / "patterns.tsv")
    assert "nothing here measures which patterns compete" in words()
    assert "The most similar definitions" in words()


def test_one_annotator_and_gaps_in_the_grid_still_give_a_heatmap(run, table):
    rows = [("go", 1, "a", "Ann", 5), ("go", 1, "b", "Ann", 5), ("go", 2, "a", "Ann", 1), ("be", 1, "a", "Ann", 3)]
    run("analyze", table("ratings.csv", "lemma kwic_id pattern annotator score", rows), "--scale", "1-5")
    assert "How well each pattern of be describes" in words()
    assert words().count("A blank cell was not rated") == 1
    assert "Agreement between annotators" not in words()
    assert "made up" not in words()


@pytest.mark.parametrize("header", ["lemma left node right", "lemma pattern_a pattern_b annotator mutual_entailment"])
def test_lines_or_entailment_alone_give_a_report_that_says_what_is_missing(run, table, header):
    row = ("go", "They", "go", "home") if "node" in header else ("go", 1, 2, "Ann", 1)
    run("analyze", table("some.csv", header, [row]))
    assert "Nobody has rated or tagged" in words()


def test_a_study_too_large_says_what_is_left_out(run, study, monkeypatch):
    monkeypatch.setattr(selection, "BUDGET", 700)  # two of the demo's lemmas, at about 330 each
    run("report")
    assert "a page for 2 of the 8 judged lemmas. The other pages are left out" in words()
    assert "each pattern of sow" not in words()
    run("report", "--lemma", "Sow")
    assert "each pattern of sow" in words()


def test_a_sample_of_a_long_concordance_keeps_the_rare_patterns(run, table):
    tags = ["1"] * 3 * kwic_lines.MAX_KWICS + ["2", "u"]
    lines = [("run", tag, f"Line {n}: they", "run", f"as {tag}.") for n, tag in enumerate(tags)]
    run("analyze", table("tags.csv", "lemma pattern left node right", lines))
    assert f"Only {kwic_lines.MAX_KWICS} of its {len(tags)} KWICs are shown" in words()
    assert "run as 2." in words()
    assert "run as u." in words()


def test_at_the_papers_size_it_is_whole_and_under_5_mb(run, made_up_study):
    run("analyze", made_up_study)
    assert words().count("describes each KWIC") == 29
    assert "are left out" not in words()
    assert REPORT.stat().st_size < 5_000_000
