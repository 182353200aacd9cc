"""Tables on a terminal of 80 columns."""

import sys

import pytest

from pdevdb.cli.output import Format, print_records


@pytest.fixture
def printed(capsys, monkeypatch):
    def lines(columns, record):
        monkeypatch.setenv("COLUMNS", "80")
        monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
        print_records(columns, [record], Format.table)
        return capsys.readouterr().out.splitlines()

    return lines


def test_text_wraps_between_words(printed):
    lines = printed([*(f"number_{n}" for n in range(6)), "reading"], [*range(6), "competing (clear), duplicates"])
    assert [line[60:] for line in lines[2:]] == ["competing (clear),", "duplicates"]


def test_columns_that_cannot_fit_go_on_below_with_the_ids_repeated(printed):
    names = [f"precision_{n}" for n in range(9)]
    lines = printed(["lemma", "A", "B", *names], ["book", "a", "b", *range(9)])
    assert max(map(len, lines)) <= 80
    assert [line.split() for line in lines if line.startswith("book")] == [["book", *"ab01234"], ["book", *"ab5678"]]


def test_ids_stay_text_and_numbers_go_right(printed):
    assert printed(["id", "note", "count"], ["1.10", None, 7]) == [
        "id    note  count",
        "----  ----  -----",
        "1.10            7",
    ]
