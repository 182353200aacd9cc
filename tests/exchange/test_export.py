"""An exported study loads back as the same study, and text stays text."""

import csv
from pathlib import Path

import duckdb
import openpyxl
import pytest
from python_calamine import CalamineWorkbook

from pdevdb.common import resources
from pdevdb.facts import LoadOptions, load
from pdevdb.output import exports
from pdevdb.output.exports import export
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
    left_out = {"lemma", "slot", "slot_label", "source", "revision", "result", "pdevdb_format"}
    assert filled - set(exports.STUDY_TABLES) == left_out


@pytest.mark.slow
@FORMATS
def test_the_sample_round_trips(db, tmp_path, format):
    load(db, [resources.SAMPLE], LoadOptions())
    with db.writing():
        db.execute("UPDATE annotator SET excluded = true WHERE annotator = 'SimB'")
    assert_round_trip(db, tmp_path, format)


def test_the_real_study_round_trips_with_its_wordnet_slots(db, tmp_path, shared):
    load(db, [shared / "data" / name for name in ("wssim2", "wsbest", "wordnet30")], LoadOptions())
    assert_round_trip(db, tmp_path, "csv")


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


def test_other_readers_find_every_kind_of_value_in_a_workbook(db, tmp_path):
    texts = ["<r><t>a</t></r> & b", " padded\n", "bell\x07 and\r", "_x0041_x0042_", "_x0041\x01", "{0} {"]
    query = """CREATE TABLE odd AS SELECT unnest(?) AS text, 0.1::DOUBLE + 0.2, true, 1, NULL::INTEGER,
        1234567890123456789, 'inf'::DOUBLE, ['é'], DATE '2020-02-03'"""
    with db.writing():
        db.execute(query, texts)
    export(db, tmp_path / "odd.xlsx", table="odd")
    workbook = CalamineWorkbook.from_path(tmp_path / "odd.xlsx")
    _, *rows = workbook.get_sheet_by_name("odd", load_merged_cells=False).to_python()
    assert [row[0] for row in rows] == texts
    worksheet = openpyxl.load_workbook(tmp_path / "odd.xlsx", read_only=True).active
    assert worksheet.calculate_dimension() == "A1:I7"
    values = [0.30000000000000004, True, 1, None, "1234567890123456789", "inf", '["é"]', "2020-02-03"]
    assert [(type(cell.value), cell.value) for cell in worksheet[7][1:]] == [(type(value), value) for value in values]


def test_a_worksheet_too_large_for_its_archive_is_refused(notes, monkeypatch):
    monkeypatch.setattr("pdevdb.output.workbook._MOST_BYTES", 1000)
    assert "CSV or Parquet" in notes("n.xlsx", "--table", "my notes", code=1).stderr
    assert not list(Path().glob("*.xlsx"))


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


@pytest.mark.slow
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
