import csv
import io
import json
import os
import subprocess
import sys

import pytest

AWKWARD = 'a|b, "c" <i>50% $x_1$\n[[é]]'


@pytest.fixture
def sql(run, db):
    with db.writing():
        db.execute("INSERT INTO lemma VALUES (?)", AWKWARD)
    db.connection.close()
    return lambda query, *options, code=0: run("sql", query, "--db", db.path, *options, code=code)


def test_csv_and_json_keep_text_and_digits(sql):
    query = "SELECT lemma, 1 / 3 AS third, '1.10' AS id, NULL AS nothing, 'nan'::DOUBLE AS id FROM lemma"
    assert json.loads(sql(query, "--format", "json").stdout) == [
        {"lemma": AWKWARD, "third": 1 / 3, "id": "1.10", "nothing": None, "id_1": None}
    ]
    _, row = csv.reader(io.StringIO(sql(query, "--format", "csv").stdout))
    assert row[:4] == [AWKWARD, repr(1 / 3), "1.10", ""]


def test_markup_stays_text(sql):
    assert r'| a\|b, "c" \<i\>50% \$x_1\$ \[\[é\]\] |' in sql("FROM lemma", "--format", "markdown").stdout
    assert r"\textless{}i\textgreater{}50\% \$x\_1\$ {[}{[}é{]}{]} \\" in sql("FROM lemma", "--format", "latex").stdout


def test_a_table_cannot_steer_the_terminal(sql):
    assert "\x1b" not in sql("SELECT chr(27) || '[2J' AS text").stdout


def test_no_rows_are_still_valid_json(sql):
    assert json.loads(sql("FROM rivalry", "--format", "json").stdout) == []


def test_sql_writes_only_when_asked_and_then_all_or_nothing(sql):
    assert "--write" in sql("DELETE FROM lemma", code=1).stderr
    assert "nowhere" in sql("DELETE FROM lemma; FROM nowhere", "--write", code=1).stderr
    assert "one transaction" in sql("DELETE FROM lemma; COMMIT; FROM nowhere", "--write", code=1).stderr
    assert sql("SELECT count(*) AS n FROM lemma", "--format", "csv").stdout == "n\n1\n"
    sql("DELETE FROM lemma", "--write")
    assert sql("SELECT count(*) AS n FROM lemma", "--format", "csv").stdout == "n\n0\n"


@pytest.mark.parametrize("query", ["", "SELEC 1", "SELECT lemma::INTEGER FROM lemma"])
def test_a_bad_query_gets_a_message(sql, query):
    result = sql(query, code=1)
    assert result.stderr.startswith("Error: ")
    assert not result.stdout


@pytest.mark.parametrize(("closed", "lines"), [(1, 0), (2, 2)], ids=["stdout", "stderr"])
def test_a_closed_stream_loses_only_its_own_text(demo_file, closed, lines):
    command = [sys.executable, "-m", "pdevdb", "sql", "SELECT 1", "--format", "csv", "--db", demo_file]
    done = subprocess.run(command, capture_output=True, preexec_fn=lambda: os.close(closed))
    assert (done.returncode, len(done.stdout.splitlines())) == (0, lines)


NUMBERS = """
    FROM (VALUES ('a', 1200, 0.5::DOUBLE, 0::DOUBLE, 0.25::DOUBLE), ('b', 7, -12.34567, 0.04, -0.00001))
        AS t (pattern_a, n_kwics, std_error, naive_p_value, adjusted_r_squared)
"""


def test_latex_is_ready_for_a_paper(sql):
    assert sql(NUMBERS, "--format", "latex").stdout.splitlines() == [
        r"\begin{tabular}{lrrrr}",
        r"\hline",
        r"Pattern A & KWICs & SE & Naive $p$ & Adjusted $R^2$ \\",
        r"\hline",
        r"a & 1200 & 0.500 & $<$0.001 & 0.250 \\",
        r"b & 7 & $-$12.346 & 0.040 & 0.000 \\",
        r"\hline",
        r"\end{tabular}",
    ]


@pytest.mark.parametrize("format", ["table", "markdown"])
def test_no_p_value_is_shown_as_0(sql, format):
    assert "<0.001" in sql(NUMBERS, "--format", format).stdout
