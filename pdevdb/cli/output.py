"""Rows on standard output in each --format, and everything else on standard error."""

import math
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pdevdb.store import Rows

Records = Iterable[Sequence[Any]]

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_LATEX = {ord(mark): rf"\{mark}" for mark in "&%$#_{}"} | str.maketrans(
    {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "|": r"\textbar{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "[": "{[}",  # after a row's \\, a bare bracket starts an optional argument
        "]": "{]}",
    }
)


class Format(StrEnum):
    table = "table"
    csv = "csv"
    json = "json"
    markdown = "markdown"
    latex = "latex"


def say(message: str) -> None:
    sys.stdout.flush()
    print(printable(message), file=sys.stderr)


def printable(text: str) -> str:
    """The text without control characters, which a terminal would obey."""
    return _CONTROL.sub("\N{REPLACEMENT CHARACTER}", text)


def print_rows(rows: "Rows", format: Format) -> None:
    columns = rows.columns
    zoned = ["TIME ZONE" in str(kind) for kind in rows.types]
    if any(zoned):  # fetching these as objects would need pytz
        rows = rows.project(", ".join(f"#{n}::VARCHAR" if cast else f"#{n}" for n, cast in enumerate(zoned, 1)))
    print_records(columns, rows.iter_rows(), format)


def print_records(columns: Sequence[str], records: Records, format: Format) -> None:
    """CSV and JSON keep every digit. Only a table waits for the last record before it prints."""
    if format is Format.csv:
        import csv

        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerow(columns)
        writer.writerows(records)
        return
    lines = {Format.table: _table, Format.json: _json, Format.markdown: _markdown, Format.latex: _latex}[format]
    sys.stdout.writelines(f"{line}\n" for line in lines(columns, records))


def _cell(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, float):
        return f"{value:.2e}" if 0 < abs(value) < 0.001 else f"{value:.4f}".rstrip("0").removesuffix(".")
    if isinstance(value, list):
        return ", ".join(map(_cell, value))
    return printable(" ".join(str(value).split()))


def _json(columns: Sequence[str], records: Records) -> Iterator[str]:
    import json
    from decimal import Decimal

    def plain(value: Any) -> Any:
        if isinstance(value, list | tuple):
            return [plain(item) for item in value]
        if isinstance(value, dict):
            return {str(key): plain(item) for key, item in value.items()}
        if isinstance(value, float | Decimal):
            return float(value) if math.isfinite(value) else None
        return value

    # A repeated column name would lose one of its values in an object.
    keys = [f"{name}_{n}" if (n := columns[:i].count(name)) else name for i, name in enumerate(columns)]
    encode = json.JSONEncoder(ensure_ascii=False, default=str).encode
    lead = "["
    for record in records:
        yield lead + encode(dict(zip(keys, map(plain, record), strict=True)))
        lead = ","
    yield "[]" if lead == "[" else "]"


def _markdown(columns: Sequence[str], records: Records) -> Iterator[str]:
    def line(values: Sequence[Any]) -> str:
        cells = (re.sub(r"[\\|*`<>\[\]&~$]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", _cell(value)) for value in values)
        return f"| {' | '.join(cells)} |"

    yield line(columns)
    yield "|" + " --- |" * len(columns)
    yield from map(line, records)


def _latex(columns: Sequence[str], records: Records) -> Iterator[str]:
    def line(values: Sequence[Any]) -> str:
        return " & ".join(_cell(value).translate(_LATEX) for value in values) + r" \\"

    yield from (rf"\begin{{tabular}}{{{'l' * len(columns)}}}", r"\hline", line(columns), r"\hline")
    yield from map(line, records)
    yield from (r"\hline", r"\end{tabular}")


def _table(columns: Sequence[str], records: Records) -> Iterator[str]:
    from pdevdb.cli.terminal import table_lines

    values = list(records)
    numeric = [any(type(record[i]) in (int, float) for record in values) for i in range(len(columns))]
    return table_lines([[_cell(value) for value in record] for record in (columns, *values)], numeric)
