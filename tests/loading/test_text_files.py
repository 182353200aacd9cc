"""CSV and TSV as people, Windows and spreadsheets save them."""

import csv
import io

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pdevdb.facts import LoadOptions
from pdevdb.reading.headers import open_tables

CLEAN = 'lemma,kwic_id,pattern,annotator,score\nsázet,1.1,1,Ann,5\nsázet,1.10,1,Ann,2\nsázet,1.10,2,"Bo, J.",4\n'
RATINGS = [("sázet", "1.1", "1", "Ann", 5), ("sázet", "1.10", "1", "Ann", 2), ("sázet", "1.10", "2", "Bo, J.", 4)]
ROWS = list(csv.reader(io.StringIO(CLEAN)))


def written(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return text.getvalue()


SAVED = {
    "clean": CLEAN,
    "byte-order mark and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "mixed line ends": CLEAN.replace("\n", "\r\n", 2),
    "semicolons, all quoted": written(ROWS, delimiter=";", quoting=csv.QUOTE_ALL),
    "tabs": written(ROWS, delimiter="\t"),
    "tabs, all quoted": written(ROWS, delimiter="\t", quoting=csv.QUOTE_ALL),
    "tabs, as Excel quotes": written(ROWS, delimiter="\t").replace("Bo, J.", '"Bo, J."'),
    "titles and empty rows": "sep=,\nMy ratings; May\n\n" + CLEAN.replace("5\n", "5\n\n,,,,\n  \n"),
    "header in words": CLEAN.replace("lemma,kwic_id,pattern,annotator,score", "VERB ,KWIC id,Pattern No.,Rater,Rating"),
    "spaces": CLEAN.replace(",", ", ").replace("Bo,  J", "Bo, J"),
    "empty last column": CLEAN.replace("\n", ",\n"),
    "separator after each row": CLEAN.replace("\n", ",\n").replace(",\n", "\n", 1),
    "row numbers from R": written([[n or "", *row] for n, row in enumerate(ROWS)]),
    "columns reversed": written([row[::-1] for row in ROWS]),
    "two files end to end": CLEAN + CLEAN,
    "accent apart": CLEAN.replace("á", "a\u0301", 1),
    "decimals": written(ROWS, delimiter=";").replace(";5", ";5,0").replace(";4", ";4.0"),
}


@pytest.mark.parametrize("form", SAVED)
def test_each_form_gives_the_clean_files_ratings(bench, form):
    bench.load({"my [copy] é/ratings*.CSV".replace("*", " 2"): SAVED[form]}, scale="1-5")
    assert bench.rows("FROM rating ORDER BY ALL") == RATINGS
    assert bench.rows("FROM extra_value") == []


@pytest.mark.parametrize("encoding", ["cp1250", "utf-16"])
def test_another_encoding_is_named_and_not_guessed(bench, encoding):
    files = {"r.csv": CLEAN.encode(encoding)}
    fault = bench.fault(files, scale="1-5")
    assert (fault.line, "--encoding" in fault.remedy) == (2 if encoding == "cp1250" else 1, True)
    bench.load(files, scale="1-5", encoding=encoding)
    assert bench.rows("FROM rating ORDER BY ALL") == RATINGS


@pytest.mark.parametrize("side", ["left", "right"])
def test_stray_quotes_in_a_tsv_file_merge_no_rows(bench, side):
    texts = ['"We said', "they go", 'and left"', "again"]
    lines = [f"1\t{text}\tgo\tx\n" if side == "left" else f"1\tx\tgo\t{text}\n" for text in texts]
    for name, blank in (("go.tsv", ""), ("slowly/go.tsv", " \n")):
        bench.load({name: "".join(lines) + blank})
        expected = [f"{text} go x" if side == "left" else f"x go {text}" for text in texts]
        assert bench.column("SELECT text FROM kwic") == expected


def test_stray_quotes_in_a_csv_file_are_a_fault_and_not_one_long_cell(bench):
    fault = bench.fault({"k.csv": 'lemma,kwic_id,text\ngo,1,"We said\ngo,2,they go\ngo,3,and left"\ngo,4,again\n'})
    assert fault.line == 2 and "quotation mark" in fault.cause


def test_a_stray_separator_does_not_shift_text_into_an_empty_last_column(bench):
    assert bench.fault({"k.csv": "lemma,kwic_id,text,note\ngo,1,Fine,\ngo,2,Well, we go,\n"}).line == 3


def test_a_row_without_its_last_field_has_its_line_and_column(bench):
    fault = bench.fault({"r.csv": "Title\n\n" + CLEAN.replace(",2\n", "\n")}, scale="1-5")
    assert (fault.line, fault.column) == (5, "score")


@pytest.mark.parametrize("gap", ["\n\n\n", 'go,9,1,Ann,1,"two\n\nlines"\n'])
def test_lines_are_counted_through_empty_lines_and_cells_of_several(bench, gap):
    fault = bench.fault({"r.csv": f"lemma,kwic_id,pattern,annotator,score,note\n{gap}go,1,1,Ann,9,\n"}, scale="1-5")
    assert (fault.line, fault.column, fault.cause) == (5, "score", "'9' is not a number from 1 to 5")


@pytest.mark.slow
def test_lines_are_right_in_a_file_that_several_threads_read(bench):
    rows = [f"go,{n},1,Ann,{9 if n in (3, 399_000) else 1},{'x' * 90}\n" for n in range(2, 400_000)]
    files = {"r.csv": "lemma,kwic_id,pattern,annotator,score,\n" + "".join(rows).replace("x" * 90, " " * 90)}
    assert [fault.line for fault in bench.check(files, scale="1-5").faults] == [3, 399_000]


def test_all_faults_come_in_one_pass(bench):
    header = "lemma,kwic_id,pattern,annotator,score\n"
    faults = bench.faults(
        {
            "a.csv": header + "go,1,1,Ann,high\n,2,1,Ann,3\ngo,3,1,Ann,3,4\ngo,4,#REF!,A\x1b[0m,inf\n",
            "b.tsv": "lemma\tpattern\tdefinition\ngo\t1\t[[Human] go\n",
            "c.csv": "",
        },
        scale="1-5",
    )
    assert [(fault.file[-5:], fault.line, fault.column) for fault in faults] == [
        *(("a.csv", 2, "score"), ("a.csv", 3, "lemma"), ("a.csv", 4, None)),
        *(("a.csv", 5, "pattern"), ("a.csv", 5, "annotator"), ("a.csv", 5, "score")),
        *(("b.tsv", 2, "definition"), ("c.csv", None, None)),
    ]
    assert all(fault.cause and fault.remedy for fault in faults)


def test_an_unknown_column_is_named_with_column_and_not_taken_for_another_kind(bench):
    files = {"r.csv": CLEAN.replace("score", "Grade")}
    assert "--column score=NAME" in bench.fault(files, scale="1-5").remedy
    bench.load(files, scale="1-5", columns=["score=grade"])
    assert bench.rows("FROM rating ORDER BY ALL") == RATINGS


def test_column_displaces_a_column_that_has_our_name(bench):
    bench.load(
        {"r.csv": "lemma,kwic_id,pattern,annotator,score,final\ngo,1,1,A,2,3\n"}, scale="1-5", columns=["score=final"]
    )
    assert bench.rows("SELECT score, name, value FROM rating, extra_value") == [(3, "score_original", "2")]


def test_a_repeated_column_is_ambiguous(bench):
    assert "two columns" in bench.fault({"r.csv": "lemma,kwic_id,pattern,annotator,score,Score\n"}, scale="1-5").cause


CELLS = st.text(' ",;\t\nab', max_size=6).map(lambda text: f"{text}z".lstrip())


@settings(max_examples=20, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(texts=st.lists(CELLS, min_size=1, max_size=4), separator=st.sampled_from(",;\t"))
def test_bulk_and_streaming_both_read_what_the_csv_module_wrote(bench, texts, separator):
    rows = [
        ["lemma", "kwic_id", "text", "a", "b", "c", "d", "e"],
        *(["go", n, text, *[""] * 5] for n, text in enumerate(texts)),
    ]
    path = bench.write("k.csv", written(rows, delimiter=separator))
    [table] = open_tables(path, LoadOptions())
    assert [cells["text"] for _, cells in table.records()] == texts
    if bulk := table.grid.bulk(bench.db.connection, table.skip, 8):
        assert bench.column(f"SELECT c2 FROM {bulk}") == texts


@pytest.mark.parametrize("above", ['"Ratings\nof May"\n', '"Unclosed title\n'])
def test_quotes_in_a_title_cost_no_row(bench, above):
    bench.load({"r.csv": above + CLEAN.replace('"Bo, J."', "Bo")}, scale="1-5")
    assert bench.column("SELECT score FROM rating") == [5, 2, 4]


def test_a_column_option_that_matches_nothing_is_noted(bench):
    [note] = bench.load({"r.csv": CLEAN}, scale="1-5", columns=["text=Sentense"]).notes
    assert "--column" in note
