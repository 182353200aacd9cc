"""An exported study loads back as the same study, and text stays text."""

import csv
import tempfile
from pathlib import Path

import duckdb
import openpyxl
import pytest
from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st

from pdevdb.common import resources
from pdevdb.facts import LoadOptions, load
from pdevdb.output import export, exports
from pdevdb.store import Database

FORMATS = pytest.mark.parametrize("format", exports.FORMATS)


def facts(db):
    names = (*exports.STUDY_TABLES, "lemma", "slot", "slot_label")
    return {name: db.execute(f"FROM {name} ORDER BY ALL").fetchall() for name in names}


def assert_round_trip(db, folder, format):
    export(db, folder / "out", format=format)
    with Database(folder / "copy.duckdb", create=True) as copy:
        load(copy, [folder / "out"], LoadOptions())
        expected, found = facts(db), facts(copy)
    for name in expected:
        assert found[name] == expected[name], name


def test_every_table_that_loading_fills_is_exported(db):
    load(db, [resources.SAMPLE], LoadOptions())
    names = [
        name
        for (name,) in db.execute(
            "SELECT table_name FROM duckdb_tables() WHERE schema_name = 'main' AND NOT temporary"
        ).fetchall()
    ]
    filled = {name for name in names if db.value(f"SELECT count(*) FROM {name}")}
    assert filled - set(exports.STUDY_TABLES) == {"lemma", "slot", "slot_label", "source", "result", "pdevdb_format"}


@FORMATS
def test_the_sample_round_trips(db, tmp_path, format):
    load(db, [resources.SAMPLE], LoadOptions())
    with db.writing():
        db.execute("UPDATE annotator SET excluded = true WHERE annotator = 'SimB'")
    assert_round_trip(db, tmp_path, format)


def test_the_real_study_round_trips_with_its_wordnet_slots(db, tmp_path, shared):
    load(db, [shared / "data" / name for name in ("wssim2", "wsbest", "wordnet30")], LoadOptions())
    assert_round_trip(db, tmp_path, "csv")


AWKWARD = ["1.10", "1.1", "007", "=SUM(A1)", "'=x", "''", "-1", "+", "@a", "NA", "NULL", "TRUE", "1e3", '"a', "a;b,c"]
AWKWARD += ["<r>x</r>", "_x000D_", "#1", "&amp;", "2020-01-02"]
ids = st.sampled_from(AWKWARD) | st.text("aé漢😀'\"=,;-_<>& 1", min_size=1, max_size=6).map(str.strip).filter(bool)
# As a whole text, NA is how R writes an empty cell, so no study holds it.
texts = ids.filter(lambda text: text != "NA") | st.tuples(ids, st.sampled_from("\n\t"), ids).map("".join)


@FORMATS
@settings(max_examples=4, phases=[Phase.explicit, Phase.generate])  # Shrinking would take minutes.
@example(names=AWKWARD, lines=[text for text in AWKWARD if text != "NA"], score=0.1 + 0.2)
@given(st.lists(ids, min_size=2, max_size=8, unique=True), st.lists(texts, min_size=1), st.floats(-3, 3))
def test_any_ids_and_text_round_trip(format, names, lines, score):
    with tempfile.TemporaryDirectory() as folder, Database(Path(folder, "a.duckdb"), create=True) as db:
        with db.writing():
            db.execute("UPDATE study SET language = 'it', scale_min = -3, scale_max = 3")
            db.execute(
                "CREATE TEMP TABLE t AS SELECT unnest(?) AS id, unnest(?) AS text", names, (lines * 20)[: len(names)]
            )
            db.execute("INSERT INTO lemma SELECT id FROM t")
            db.execute("INSERT INTO annotator (annotator, excluded) SELECT id, length(id) = 2 FROM t")
            db.execute("INSERT INTO pattern BY NAME SELECT id AS lemma, id AS pattern_id, text AS implicature FROM t")
            db.execute("INSERT INTO kwic SELECT id, id, text, 0, length(text), id FROM t")
            db.execute("INSERT INTO rating SELECT id, id, id, id, ? FROM t", score)
            db.execute("INSERT INTO best_pattern SELECT id, id, id, id, 'figurative' FROM t")
            db.execute("INSERT INTO kwic_feature SELECT id, id, length(id) > 2, NULL FROM t")
            db.execute("INSERT INTO extra_value SELECT id, id, NULL, NULL, NULL, 'genre', text FROM t")
        assert_round_trip(db, Path(folder), format)


@pytest.fixture
def notes(db, run):
    with db.writing():
        db.execute("""CREATE TABLE "My notes" AS SELECT unnest(['=SUM(A1)', '1.10', '-2+3']) AS note, -1.5 AS x""")
    db.connection.close()
    return lambda *arguments, code=0: run("export", *arguments, "--db", db.path, code=code)


def test_a_formula_stays_text(notes):
    for name in ("n.xlsx", "n.csv", "n.parquet"):
        notes(name, "--table", "my notes")
    worksheet = openpyxl.load_workbook("n.xlsx").active
    assert [(cell.value, cell.data_type) for cell in worksheet[2]] == [("=SUM(A1)", "s"), (-1.5, "n")]
    assert worksheet["A3"].value == "1.10"
    rows = list(csv.reader(Path("n.csv").read_text().splitlines()))
    assert rows[1:] == [["'=SUM(A1)", "-1.5"], ["1.10", "-1.5"], ["'-2+3", "-1.5"]]
    assert duckdb.sql("SELECT note FROM 'n.parquet'").fetchall()[0] == ("=SUM(A1)",)


def test_rows_past_a_worksheet_go_on_in_the_next(notes, monkeypatch):
    monkeypatch.setattr("pdevdb.output.workbook.MAX_ROWS", 3)
    notes("n.xlsx", "--table", "my notes")
    columns = [[cell.value for cell in worksheet["A"]] for worksheet in openpyxl.load_workbook("n.xlsx")]
    assert columns == [["note", "=SUM(A1)", "1.10"], ["note", "-2+3"]]


def test_a_worksheets_name_is_cut_as_excel_counts(notes, run, db):
    gothic = "\N{GOTHIC LETTER AHSA}"  # two of Excel's 31 characters
    run("sql", f'CREATE TABLE "{gothic * 20}" AS SELECT 1', "--write", "--db", db.path)
    notes("n.xlsx", "--table", gothic * 20)
    assert openpyxl.load_workbook("n.xlsx").sheetnames == [gothic * 15]


def test_nothing_is_written_if_one_file_is_in_the_way(notes):
    Path("out").mkdir()
    Path("out/rating.csv").write_text("mine")
    assert "--overwrite" in notes("out", code=1).stderr
    assert [path.read_text() for path in Path("out").iterdir()] == ["mine"]
    notes("out", "--overwrite")
    assert Path("out/rating.csv").read_text().startswith("lemma,")


def test_a_result_that_another_tool_made_stale_is_not_exported(run):
    run("load", resources.SAMPLE)
    run("agreement")
    run("export", "fresh.csv", "--table", "agreement")
    with duckdb.connect("pdev.duckdb") as connection:
        connection.execute("UPDATE rating SET score = 4 WHERE annotator = 'SimA'")
    assert "out of date" in run("export", "stale.csv", "--table", "agreement", code=1).stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["all.csv"], "--table"),
        (["r.csv", "--table", "rivalery"], "Did you mean rivalry?"),
        (["r.xls"], ".xlsx"),
        (["r.csv", "--table", "rivalry", "--format", "xlsx"], "ending"),
    ],
)
def test_refusals(notes, arguments, cause):
    assert cause in notes(*arguments, code=1).stderr
