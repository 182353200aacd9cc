import datetime

import duckdb
import xlsxwriter


def workbook(bench, sheets, merge=None):
    path = bench.folder / "book.xlsx"
    with xlsxwriter.Workbook(path, {"default_date_format": "d-mmm"}) as book:
        for title, rows in sheets.items():
            sheet = book.add_worksheet(title)
            if merge:
                sheet.merge_range(*merge, "")
            for number, row in enumerate(rows):
                for place, value in enumerate(row):
                    if value == "=1/0":
                        sheet.write_formula(number, place, value, None, "#DIV/0!")
                    elif value is not None:
                        sheet.write(number, place, value)
    return [path]


HEADER = ["lemma", "kwic_id", "pattern", "annotator", "score"]


def test_every_worksheet_is_read_and_numbers_become_plain_ids(bench):
    sheets = {
        "Instructions": [["Rate each line."]],
        "ratings": [["Scale: 1-5"], [], HEADER, ["go", "1.10", 2, "A", 4], ["go", 7, 2, "A", "3"]],
        "help": [["lemma", "pattern", "definition"], ["help", 1, "[[Human]] help [[Animal]]"]],
        "empty": [],
    }
    bench.load(workbook(bench, sheets))
    assert bench.rows("SELECT kwic_id, pattern_id, score FROM rating") == [("1.10", "2", 4), ("7", "2", 3)]
    assert bench.column("SELECT label FROM slot_label ORDER BY ALL") == ["animal", "human"]


def test_dates_and_errors_have_their_sheet_row_and_column(bench):
    rows = [[], [None, *HEADER], [None, "go", datetime.date(2024, 10, 1), 1, "A", 4], [None, "go", 2, 1, "A", "=1/0"]]
    faults = bench.faults(workbook(bench, {"one": rows, "two": [["x", "y"], [1, 2]]}), scale="1-5")
    assert [(fault.file[-9:], fault.line, fault.column) for fault in faults] == [
        *(("sheet one", 3, "kwic_id"), ("sheet one", 4, "score"), ("sheet two", 1, None))
    ]
    assert "date" in faults[0].cause


def test_a_lemma_merged_down_its_rows_holds_for_each(bench):
    rows = [[], [None, *HEADER], [None, "go", 1, 1, "A", 4], [None, None, 2, 1, "A", 5]]
    bench.load(workbook(bench, {"one": rows}, merge=(2, 1, 3, 1)), scale="1-5")
    assert bench.column("SELECT lemma FROM rating") == ["go", "go"]


def test_a_filled_rating_sheet(bench):
    header = ["lemma", "kwic_id", "annotator", "text", "Pattern 1\n[[Human]] go", "Pattern 1.10", "best", "comment"]
    rows = [["Scale: 1-7"], header, ["go", "1", "A", "We GO.", 7, 2, "1, 1.10.f", "hard"], ["go", "2", "A", "Gone."]]
    bench.load(workbook(bench, {"go": rows}))
    assert bench.rows("SELECT kwic_id, pattern_id, score FROM rating") == [("1", "1", 7), ("1", "1.10", 2)]
    assert bench.rows("SELECT pattern_id, exploitation FROM best_pattern ORDER BY 1") == [
        ("1", None),
        ("1.10", "figurative"),
    ]
    assert bench.rows("SELECT name, value FROM extra_value") == [("comment", "hard")]


def test_a_stray_cell_in_the_far_corner_is_refused_before_the_sheet_is_built(bench):
    with xlsxwriter.Workbook(bench.folder / "far.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, HEADER)
        sheet.write(1_000_000, 16_000, "x")
    assert "cells" in bench.fault([bench.folder / "far.xlsx"]).cause


def test_parquet_with_floats_for_whole_numbers(bench):
    path = bench.folder / "r.parquet"
    rows = "VALUES ('go', '1.10', 1::DOUBLE, 'A', 4::DOUBLE), ('go', '2', 1, 'A', 'nan'), ('go', '3', 1, 'A', {})"
    query = f"FROM ({rows}) AS t({', '.join(HEADER)})"
    duckdb.sql(query.format(9)).to_parquet(str(path))
    assert bench.fault([path], scale="1-5").line == 4
    duckdb.sql(query.format("NULL")).to_parquet(str(path))
    bench.load([path], scale="1-5")
    assert bench.rows("FROM rating") == [("go", "1.10", "1", "A", 4)]


def test_files_that_are_not_what_their_names_say(bench):
    files = {"a.xlsx": "lemma,score\n", "b.parquet": "PAR1 broken", "c.zip": b"PK\3\4", "d.csv": b"\x89PNG\r\n\x1a\n\0"}
    assert [fault.file[-3:] for fault in bench.faults(files)] == ["lsx", "uet", "zip", "csv"]


def test_notes_and_unused_tables_beside_the_ratings_are_no_concern(bench):
    sheets = {"Notes": [["Ask Bo about line 4"]], "spring": [HEADER, ["go", 1, 1, "A", 4]], "autumn": [HEADER]}
    assert list(bench.load(workbook(bench, sheets), scale="1-5").messages()) == [
        "Read 1 file: added 1 lemma, 1 pattern, 1 KWIC, 1 annotator, 1 rating."
    ]
