import datetime
import zipfile

import openpyxl
import pytest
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
                    elif isinstance(value, tuple):  # A formula and its saved value.
                        sheet.write_formula(number, place, value[0], None, value[1])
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


def test_files_that_are_not_what_their_names_say(bench):
    files = {"a.xlsx": "lemma,score\n", "b.parquet": "PAR1 broken", "c.zip": b"PK\3\4", "d.csv": b"\x89PNG\r\n\x1a\n\0"}
    assert [fault.file[-3:] for fault in bench.faults(files)] == ["lsx", "uet", "zip", "csv"]


def test_notes_and_unused_tables_beside_the_ratings_are_no_concern(bench):
    sheets = {"Notes": [["Ask Bo about line 4"]], "spring": [HEADER, ["go", 1, 1, "A", 4]], "autumn": [HEADER]}
    assert list(bench.load(workbook(bench, sheets), scale="1-5").messages()) == [
        "Read 1 file: added 1 lemma, 1 pattern, 1 KWIC, 1 annotator, 1 rating."
    ]


def with_openpyxl(bench, sheets):
    book = openpyxl.Workbook(write_only=True)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(bench.folder / "book.xlsx")
    return [bench.folder / "book.xlsx"]


@pytest.mark.parametrize("write", [workbook, with_openpyxl])
@pytest.mark.parametrize(
    ("rows", "line", "column"),
    [
        ([HEADER, ["go", 1, 1, "A", 4], ["go", 2, 1, "A", "=E2-1"]], 3, "score"),
        ([["X", "LikA"], ["go:Sent_1.1:Pattern_1", "=1+1"]], 2, "LikA"),
        ([["lemma", "kwic_id", "annotator", "P1"], ["go", 1, "A", "=1+1"]], 2, "P1"),
        ([["lemma", "kwic_id", "Best A", "Best B"], ["go", 1, 1, "=C2"]], 2, "Best B"),
        ([["lemma", "kwic_id", "annotator", "P1", '="P"&2'], ["go", 1, "A", 1, 2]], 1, "5"),
        ([["=A9", "=B9"], ["=A10", "=B10"]], 1, "1"),
    ],
)
def test_a_formula_with_no_saved_value_is_neither_empty_nor_zero(bench, write, rows, line, column):
    fault = bench.fault(write(bench, {"one": rows}), scale="0-5")
    assert (fault.line, fault.column) == (line, column) and "formula with no saved value" in fault.cause


@pytest.mark.parametrize("write", [workbook, with_openpyxl])
def test_a_formula_that_is_not_needed_does_no_harm(bench, write):
    rows = [[*HEADER, "double"], ["go", 1, 1, "A", 4, "=2*E2"], [None] * 5 + ["=SUM(F2:F2)"]]
    bench.load(write(bench, {"one": rows, "Notes": [["=COUNT(one!E:E)"]]}), scale="1-5")
    assert bench.rows("FROM rating") == [("go", "1", "1", "A", 4)]
    assert bench.rows("FROM extra_value") == []


def test_saved_values_of_formulas_are_read(bench):
    rows = [HEADER, [('="g"&"o"', "go"), 1, 1, "A", ("=1+2", 3)], ["go", 2, 1, "A", ("=1-1", 0)]]
    [path] = workbook(bench, {"one": rows})
    with zipfile.ZipFile(path) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    with zipfile.ZipFile(path, "w") as book:  # As a spreadsheet program saves it.
        for name, xml in parts.items():
            book.writestr(name, xml.replace(b' fullCalcOnLoad="1"', b""))
    bench.load([path], scale="0-5")
    assert bench.rows("SELECT lemma, score FROM rating") == [("go", 3), ("go", 0)]


def test_a_tag_that_became_a_date_is_not_a_pattern(bench):
    rows = [["X", "LikA", "WSDA"], ["go:Sent_1.1:Pattern_1", 3, datetime.date(2024, 3, 1)]]
    assert bench.fault(workbook(bench, {"one": rows})).column == "WSDA"
