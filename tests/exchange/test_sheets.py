"""Rating sheets, opened and filled in with another spreadsheet library."""

import duckdb
import openpyxl
import pytest

PATTERNS = """lemma\tpattern\tdefinition\timplicature
help\t1.10\t[[Human]] help [[Human 2]]\t=SUM(A1)
help\t1.1\t[[Drug]] help [NO OBJ]\t[[Drug]] works
sow\t1\t[[Human]] sow [[Plant]]\t[[Human]] plants seed
"""
LINES = """lemma\tleft\tnode\tright
help\t=1+1 will\thelp\tus
help\tIt may\thelp\t<b>
help\tThey\thelped\tme
sow\tWe\tsow\toats
"""


@pytest.fixture
def study(run, tmp_path):
    (tmp_path / "patterns.tsv").write_text(PATTERNS)
    (tmp_path / "lines.tsv").write_text(LINES)
    run("load", "patterns.tsv", "lines.tsv")


def query(sql):
    with duckdb.connect("pdev.duckdb", read_only=True) as connection:
        return connection.execute(sql).fetchall()


def row_of(worksheet, start):
    return next(row for row in worksheet.iter_rows(min_row=3) if row[3].value.startswith(start))


def test_ids_and_text_are_text_cells_and_the_scale_is_enforced(run, study):
    run("sheet", "007", "--scale", "1-5")
    worksheet = openpyxl.load_workbook("sheets/ratings-007.xlsx")["1 help"]
    assert [cell.value.splitlines()[0] for cell in worksheet[2][4:6]] == ["Pattern 1.1", "Pattern 1.10"]
    row = row_of(worksheet, "=1+1 will help us")
    assert [cell.data_type for cell in row[:4]] == ["s"] * 4
    assert (row[2].value, row[4].value, row[6].number_format) == ("007", None, "@")
    assert [cell.protection.locked for cell in row] == [True] * 4 + [False] * 4
    rule, best = worksheet.data_validations.dataValidation
    assert (best.type, best.formula1, str(best.sqref)) == ("list", '"1.1,1.10,u,x"', "G3:G5")
    assert (rule.type, float(rule.formula1), float(rule.formula2), str(rule.sqref)) == ("whole", 1, 5, "E3:F5")


@pytest.mark.slow
def test_partly_filled_and_blank_sheets_load_back(run, study):
    run("sheet", "AB", "CD", "--scale", "1-5")
    workbook = openpyxl.load_workbook("sheets/ratings-AB.xlsx")
    row = row_of(workbook["1 help"], "They")
    row[4].value, row[5].value, row[6].value = 2, 5, "1.10"
    row_of(workbook["1 help"], "=1+1")[4].value = 3
    workbook.save("sheets/ratings-AB.xlsx")
    run("load", "sheets")
    assert query(
        "SELECT text, pattern_id, annotator, score FROM rating JOIN kwic USING (lemma, kwic_id) ORDER BY 4"
    ) == [
        ("They helped me", "1.1", "AB", 2),
        ("=1+1 will help us", "1.1", "AB", 3),
        ("They helped me", "1.10", "AB", 5),
    ]
    assert query("SELECT annotator, pattern_id FROM best_pattern") == [("AB", "1.10")]
    assert query("SELECT scale_min, scale_max, (SELECT count(*) FROM kwic) FROM study") == [(1, 5, 4)]
    assert "only one" in run("sheet", "EF", "--scale", "1-7", code=1).stderr


def test_a_draw_is_the_same_for_every_annotator(run, study):
    drawn = []
    for annotator in "AB":
        run("sheet", annotator, "--scale", "1-7", "--lemma", "help", "--lines", "2")
        workbook = openpyxl.load_workbook(f"sheets/ratings-{annotator}.xlsx")
        assert workbook.sheetnames == ["Instructions", "1 help"]
        drawn.append([cell.value for cell in workbook["1 help"]["B"][2:]])
    assert drawn[0] == drawn[1]
    assert len(drawn[0]) == 2


def test_a_filled_sheet_is_never_overwritten_unasked(run, study, tmp_path):
    (tmp_path / "sheets").mkdir()
    (tmp_path / "sheets/ratings-B.xlsx").write_text("months of work")
    assert "--overwrite" in run("sheet", "A", "B", "--scale", "1-7", code=1).stderr
    assert [path.read_text() for path in (tmp_path / "sheets").iterdir()] == ["months of work"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["A"], "--scale"),
        (["A", "--scale", "7-1"], "not a scale"),
        (["A", "a", "--scale", "1-7"], "letter case"),
        (["A", "--scale", "1-7", "--lines", "0"], "one"),
    ],
)
def test_refusals(run, study, arguments, cause):
    assert cause in run("sheet", *arguments, code=1).stderr
