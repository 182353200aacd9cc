"""The ways to put annotators in groups."""

import json

import pytest

HEADER = "lemma,kwic_id,annotator,best"
TAGS = [f"mow,{kwic},{who},{kwic % 2 + 1}" for kwic in range(6) for who in ("Ann", "Bo")]


@pytest.fixture
def groups(run):
    def read(*options):
        query = "SELECT annotator, annotator_group FROM annotator WHERE annotator_group IS NOT NULL"
        return dict(row.values() for row in json.loads(run("sql", query, "--format", "json", *options).stdout))

    return read


def write(path, *lines):
    path.write_text("\n".join(lines), "utf-8")
    return path


@pytest.mark.slow
def test_by_option_roster_and_command(run, tmp_path, groups):
    run("load", write(tmp_path / "people.csv", HEADER, *TAGS))
    run("load", write(tmp_path / "bot.csv", HEADER, "mow,0,Bot,2", "mow,1,Bot,1"), "--group", "Models")
    assert groups() == {"Bot": "model"}
    result = run("agreement", "--measure", "raw_agreement", "--format", "json")
    assert (json.loads(result.stdout)[0]["value"], "Models are left out: Bot" in result.stderr) == (1, True)

    run("load", write(tmp_path / "roster.csv", "Annotator,Group", "Ann,Experts"))
    run("assign", "crowd", "bo")
    assert groups() == {"Bot": "model", "Ann": "experts", "Bo": "crowd"}
    assert "no annotator 'Cy'" in run("assign", "crowd", "Ann", "Cy", code=1).stderr
    run("assign", "none", "Bo")
    run("export", "saved")
    run("load", "saved", "--db", "copy.duckdb")
    assert groups("--db", "copy.duckdb") == {"Bot": "model", "Ann": "experts"}


def test_by_a_column_of_the_judgments(run, tmp_path, groups):
    rows = [row + (",Experts" if "Ann" in row else ",") for row in TAGS]
    torn = write(tmp_path / "torn.csv", f"{HEADER},Annotator group", *rows, "mow,9,Ann,1,crowd")
    assert "annotator group for annotator Ann" in run("load", torn, code=1).stderr
    tags = write(tmp_path / "tags.csv", f"{HEADER},Team", *rows)
    run("load", tags, "--column", "annotator_group=Team", "--group", "crowd")
    assert groups() == {"Ann": "experts", "Bo": "crowd"}
