"""Rows as a LaTeX table that can go into a paper as it is. It needs no package."""

import math
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

from pdevdb.cli.cells import cell, is_number, is_p_value, is_tiny_p

_DECIMALS = 3
_ESCAPES = str.maketrans(
    {mark: rf"\{mark}" for mark in "&%$#_{}"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "|": r"\textbar{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        # After a row's \\, a bare bracket or star would be read as part of that command.
        "[": "{[}",
        "]": "{]}",
        "*": "{*}",
    }
)
# What stands for a run of words in a column's name. Any other word stands for itself.
_WORDS = {
    "r squared": "$R^2$",
    "p value": "$p$",
    "std error": "SE",
    "kwic id": "KWIC",
    "pattern id": "pattern",
    "kwic": "KWIC",
    "kwics": "KWICs",
    "f1": "F1",
    "auc": "AUC",
    "rmse": "RMSE",
    "mae": "MAE",
    "sd": "SD",
    "r": "$r$",
    "p": "$p$",
    "a": "A",
    "b": "B",
}


def latex_lines(columns: Sequence[str], records: Sequence[Sequence[Any]]) -> Iterator[str]:
    values = [[record[i] for record in records] for i in range(len(columns))]
    alignment = "".join("r" if any(map(is_number, column)) else "l" for column in values)
    cells = [_column(name, column) for name, column in zip(columns, values, strict=True)]
    yield rf"\begin{{tabular}}{{{alignment}}}"
    yield r"\hline"
    yield " & ".join(map(_heading, columns)) + r" \\"
    yield r"\hline"
    for row in zip(*cells, strict=True):
        yield " & ".join(row) + r" \\"
    yield r"\hline"
    yield r"\end{tabular}"


def _heading(name: str) -> str:
    """Return a column's name in plain words: "Naive SE" for naive_std_error, and "Rows" for n_rows."""
    words = cell(name).removeprefix("n_").replace("_", " ")
    text = f" {words.translate(_ESCAPES)} "
    for plain, shown in _WORDS.items():
        text = text.replace(f" {plain} ", f" {shown} ")
    text = text.strip()
    return text[:1].upper() + text[1:]


def _column(name: str, values: list[Any]) -> list[str]:
    if is_p_value(name):
        return [r"$<$0.001" if is_tiny_p(value) else _value(value, _DECIMALS) for value in values]
    decimals = _decimals([abs(value) for value in values if is_number(value) and math.isfinite(value)])
    return [_value(value, decimals) for value in values]


def _decimals(sizes: list[float | Decimal]) -> int:
    """Return the decimals for a whole column: none for whole numbers, and more than usual if all are tiny."""
    if all(isinstance(size, int) for size in sizes):
        return 0
    largest = max(sizes)
    if largest < 1e-9:
        return _DECIMALS
    return max(_DECIMALS, 1 - math.floor(math.log10(largest)))


def _value(value: Any, decimals: int) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if not is_number(value):
        return cell(value).translate(_ESCAPES)
    if math.isnan(value):
        return ""
    text = f"{Decimal(value):z.{decimals}f}"
    return text.replace("-", "$-$").replace("Infinity", r"$\infty$")
