"""Values as a person reads them in a table."""

import re
from decimal import Decimal
from typing import Any

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Return the text without control characters, which a terminal would obey."""
    return _CONTROL.sub("\N{REPLACEMENT CHARACTER}", text)


def cell(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, float):
        is_tiny = 0 < abs(value) < 0.001
        return f"{value:.2e}" if is_tiny else f"{value:.4f}".rstrip("0").removesuffix(".")
    if isinstance(value, list):
        return ", ".join(map(cell, value))
    return printable(" ".join(str(value).split()))


def p_value_cell(value: Any) -> str:
    """Return a p-value as a cell. A tiny one is a bound, since its digits mean little and it may round to 0."""
    return "<0.001" if is_tiny_p(value) else cell(value)


def is_number(value: Any) -> bool:
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)


def is_p_value(column: str) -> bool:
    return column.lower().endswith("p_value")


def is_tiny_p(value: Any) -> bool:
    return is_number(value) and 0 <= value < 0.001
