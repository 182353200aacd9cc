"""Rows on standard output in each --format, and everything else on standard error."""

import math
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from pdevdb.cli.cells import cell, is_number, is_p_value, p_value_cell
from pdevdb.cli.cells import printable as printable
from pdevdb.cli.latex import latex_lines

if TYPE_CHECKING:
    from pdevdb.api.opening import Rows

Records = Iterable[Sequence[Any]]

_MARKDOWN = re.compile(r"[\\|*`<>\[\]&~$]|(?<![^\W_])_|_(?![^\W_])")


class Format(StrEnum):
    table = "table"
    csv = "csv"
    json = "json"
    markdown = "markdown"
    latex = "latex"


def say(message: str) -> None:
    sys.stdout.flush()
    print(printable(message), file=sys.stderr)


def print_rows(rows: "Rows", format: Format) -> None:
    columns = rows.columns
    zoned = ["TIME ZONE" in str(kind) for kind in rows.types]
    if any(zoned):  # fetching these as objects would need pytz
        rows = rows.project(", ".join(f"#{n}::VARCHAR" if cast else f"#{n}" for n, cast in enumerate(zoned, 1)))
    print_records(columns, rows.iter_rows(), format)


def print_records(columns: Sequence[str], records: Records, format: Format) -> None:
    """Print the records. CSV and JSON keep every digit. A table and LaTeX wait for the last record."""
    if format is Format.csv:
        import csv

        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerow(columns)
        writer.writerows(records)
        return
    lines = {Format.table: _table, Format.json: _json, Format.markdown: _markdown, Format.latex: _latex}[format]
    sys.stdout.writelines(f"{line}\n" for line in lines(columns, records))


def _cells(columns: Sequence[str], records: Records) -> Iterator[list[str]]:
    """Yield the header and each record as text."""
    yield [cell(name) for name in columns]
    writers = [p_value_cell if is_p_value(name) else cell for name in columns]
    for record in records:
        yield [write(value) for write, value in zip(writers, record, strict=True)]


def _json(columns: Sequence[str], records: Records) -> Iterator[str]:
    import json

    def plain(value: Any) -> Any:
        if isinstance(value, list | tuple):
            return [plain(item) for item in value]
        if isinstance(value, dict):
            return {str(key): plain(item) for key, item in value.items()}
        if isinstance(value, float | Decimal):
            return float(value) if math.isfinite(value) else None
        return value

    # A repeated column name would lose one of its values in an object.
    repeats = [columns[:i].count(name) for i, name in enumerate(columns)]
    keys = [f"{name}_{n}" if n else name for name, n in zip(columns, repeats, strict=True)]
    encode = json.JSONEncoder(ensure_ascii=False, default=str).encode
    lead = "["
    for record in records:
        yield lead + encode(dict(zip(keys, map(plain, record), strict=True)))
        lead = ","
    yield "[]" if lead == "[" else "]"


def _markdown(columns: Sequence[str], records: Records) -> Iterator[str]:
    for number, row in enumerate(_cells(columns, records)):
        escaped = [_MARKDOWN.sub(r"\\\g<0>", text) for text in row]
        yield f"| {' | '.join(escaped)} |"
        if number == 0:
            yield "|" + " --- |" * len(columns)


def _latex(columns: Sequence[str], records: Records) -> Iterator[str]:
    return latex_lines(columns, list(records))


def _table(columns: Sequence[str], records: Records) -> Iterator[str]:
    from pdevdb.cli.terminal import table_lines

    values = list(records)
    numeric = [any(is_number(record[i]) for record in values) for i in range(len(columns))]
    return table_lines(list(_cells(columns, values)), numeric)
