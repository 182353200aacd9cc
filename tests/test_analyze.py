import json
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

from pdevdb import PdevdbError, Study
from pdevdb.common import resources


@pytest.fixture
def demo(demo_file, tmp_path):
    return shutil.copy(demo_file, tmp_path / "pdev.duckdb")


def test_the_main_job_on_real_ratings(shared, tmp_path):
    study = Study(tmp_path / "wssim.duckdb")
    analysis = study.analyze(shared / "data/wssim2", shared / "data/wordnet30", report=False)
    assert "22,000 ratings of 26 lemmas by 8 annotators" in str(analysis)

    def figures(view, lemmas):
        return study.sql(f"SELECT count(*), avg({view}) FROM {view} WHERE lemma LIKE '{lemmas}'").iloc[0].tolist()

    assert figures("appropriateness", "%") == pytest.approx([2750, 6.309710856], abs=1e-9)
    assert figures("appropriateness", "%.v") == pytest.approx([1210, 5.904844335], abs=1e-9)
    assert figures("rivalry", "%") == pytest.approx([20250, 3.666724095], abs=1e-9)
    assert figures("rivalry", "%.v") == pytest.approx([12370, 3.523090842], abs=1e-9)
    pairs = study.sql("FROM pair_rivalry ORDER BY mean_rivalry DESC")
    verbs = pairs[pairs.lemma.str.endswith(".v")]
    assert (len(pairs), len(verbs)) == (2025, 1237)
    assert verbs[["pattern_a", "pattern_b", "mean_rivalry"]].head(2).to_numpy().tolist() == [
        ["suffer%2:29:01::", "suffer%2:39:01::", pytest.approx(12.258261, abs=1e-6)],
        ["fire%2:33:00::", "fire%2:33:02::", pytest.approx(12.061585, abs=1e-6)],
    ]
    spearman = study.sql("FROM agreement WHERE task = 'rating' AND lemma IS NULL AND measure = 'mean_spearman'")
    assert spearman.value[0] == pytest.approx(0.5966, abs=5e-5)


@pytest.mark.slow
def test_ratings_without_a_dictionary(run):
    assert "no pattern definitions" in run("analyze", resources.SAMPLE / "gradeup.csv", "--no-report").stdout
    fits = json.loads(run("regress", "--show", "fit", "--format", "json").stdout)
    assert [(fit["method"], fit["formula"]) for fit in fits] == [(None, "rivalry ~ 1"), (None, "rivalry ~ lemma")]
    assert fits[1]["r_squared"] == pytest.approx(fits[1]["between_lemmas"])


@pytest.mark.slow
def test_a_dictionary_without_ratings(run):
    summary = run("analyze", resources.SAMPLE / "patterns.tsv").stdout
    assert "no ratings" in summary
    assert "pdevdb forecast" in summary
    assert all(row["distance"] >= 0 for row in json.loads(run("distances", "--format", "json").stdout))


@pytest.mark.slow
def test_the_demo_says_that_it_is_made_up_wherever_it_shows(demo, run):
    for command in (["rivals"], ["regress"], ["show", "launch"], ["sql", "FROM rivalry"]):
        assert "made up" in run(*command).stderr
    assert Study(demo).rivals().attrs["made_up"]


def test_the_demo_never_mixes_with_a_real_study(run, tmp_path):
    (tmp_path / "ratings.csv").write_text("lemma,kwic_id,pattern,annotator,score\nseal,1,1,A,7\n")
    run("load", "ratings.csv", "--scale", "1-7")
    assert "holds a real study" in run("demo", "--db", "pdev.duckdb", code=1).stderr


def test_a_write_leaves_no_stale_result_even_in_sql(demo, run):
    run("sql", "--write", "UPDATE rating SET score = 1 WHERE lemma = 'launch'")
    with duckdb.connect(demo, read_only=True) as connection:
        left = connection.sql("SELECT (SELECT count(*) FROM coefficient), (SELECT count(*) > 0 FROM pattern_distance)")
        assert left.fetchall() == [(0, True)]
    assert "Stale" in run("sql", "FROM coefficient").stderr


def test_a_write_by_another_tool_is_noticed_by_the_next_command(demo, run):
    with duckdb.connect(demo) as connection:
        connection.execute("DELETE FROM rating WHERE lemma = 'launch'")
    result = run("sql", "SELECT count(*) AS n FROM coefficient", "--format", "csv")
    assert (result.stdout, "Stale" in result.stderr) == ("n\n42\n", True)
    assert set(Study(demo).regress(show="fit").n_lemmas) == {7}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        *((f"INSERT INTO {table} FROM {table} LIMIT 1", "twice") for table in ("rating", "best_pattern", "entailment")),
        ("UPDATE rating SET score = 8", "off the scale"),
        ("UPDATE entailment SET pattern_a = pattern_b, pattern_b = pattern_a", "later pattern first"),
    ],
)
def test_judgments_that_break_the_rules_are_refused_whoever_writes_them(demo, change, message):
    with pytest.raises(PdevdbError, match=message):
        Study(demo).sql(change, write=True)
    with duckdb.connect(demo) as connection:
        connection.execute(change)
    with pytest.raises(PdevdbError, match=message):
        Study(demo).analyze()


@pytest.mark.parametrize(
    ("command", "unwanted"),
    [
        (["--help"], {"duckdb", "rich"}),
        *((words, {"numpy", "rich"}) for words in (["sql", "FROM study"], ["rivals"], ["show", "sow"], ["status"])),
        (["analyze", str(resources.SAMPLE), "--no-report"], {"numpy", "rich"}),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
def test_quick_commands_neither_write_nor_import_what_they_do_not_need(demo, command, unwanted):
    before = demo.read_bytes()
    arguments = [sys.executable, "-X", "importtime", "-m", "pdevdb", *command]
    imports = subprocess.run(arguments, cwd=demo.parent, capture_output=True, text=True, check=True).stderr
    assert not unwanted & set(imports.split())
    assert demo.read_bytes() == before


def test_a_file_of_the_users_in_the_reports_place_is_kept(demo, run, tmp_path):
    (tmp_path / "pdev-report.html").write_text("mine")
    result = run("analyze")
    assert "Patterns compete" in result.stdout
    assert "The report was not written" in result.stderr
    assert (tmp_path / "pdev-report.html").read_text() == "mine"


@pytest.mark.slow
def test_a_folder_that_refuses_the_report_does_not_withhold_the_findings(run, monkeypatch):
    def refuse(path, _):
        raise PermissionError(13, "Permission denied", str(path))

    run("analyze", resources.SAMPLE, "--no-report")
    monkeypatch.setattr(Path, "write_bytes", refuse)  # file modes would not stop root
    result = run("analyze")
    assert "Patterns compete" in result.stdout
    assert "not written: pdev-report.html is not writable" in result.stderr


@pytest.mark.slow
def test_a_label_is_explained_without_files(run, tmp_path):
    (tmp_path / "tags.csv").write_text("lemma,kwic_id,best\nreap,1,1\nreap,2,andere\n")
    run("load", "tags.csv")
    assert "leave 1 of 2 KWICs uncovered" in run("analyze", "--unclassified", "andere", "--no-report").stdout
