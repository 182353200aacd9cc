"""A worksheet's cells and rows as XML, in which text stays text and numbers keep their digits."""

import json
import math
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from html import escape
from typing import TypeAlias

from pdevdb.common.errors import PdevdbError
from pdevdb.reading.limits import MAX_CELL

# What follows the address in a cell's element, so it is the same wherever the cell stands.
Cell: TypeAlias = str

EMPTY: Cell = "/>"
# The looks of a part of a text.
PLAIN, BOLD, FAINT = "", "<b/>", '<i/><color rgb="FF666666"/>'

_FONT = '<sz val="11"/><rFont val="Calibri"/>'
# A workbook writes a letter that XML cannot hold as _x0007_. So an underscore that starts such a code needs one too.
_UNWRITABLE = r"\x00-\x08\x0b-\x1f\ufffe\uffff"
_NEEDS_CODE = re.compile(rf"[{_UNWRITABLE}]|_(?=x[0-9A-Fa-f]{{4}}[_{_UNWRITABLE}])")


def blank_cell(style: int) -> Cell:
    return f' s="{style}"/>'


def text_cell(text: str, style: int = 0) -> Cell:
    """Return a cell that no spreadsheet takes for a formula, a number or a date."""
    _check_length(text)
    return _inline(_text(text), style)


def mixed_cell(parts: Sequence[tuple[str, str]], style: int) -> Cell:
    """Return a text cell whose parts each have their own look."""
    _check_length("".join(text for text, _ in parts))
    runs = [f"<r><rPr>{look}{_FONT}</rPr>{_text(text)}</r>" for text, look in parts if text]
    return _inline("".join(runs), style)


def value_cell(value: object) -> Cell:
    """Return the cell for any value of a table."""
    if value is None:
        return EMPTY
    if isinstance(value, bool):
        return f' t="b"><v>{value:d}</v></c>'
    if isinstance(value, int) and abs(value) < 1e15:  # Excel keeps 15 digits of a longer whole number.
        return f"><v>{value}</v></c>"
    if isinstance(value, float | Decimal) and math.isfinite(value):
        digits = repr(float(value)).removesuffix(".0")
        return f"><v>{digits}</v></c>"
    if isinstance(value, list | dict):
        return text_cell(json.dumps(value, ensure_ascii=False, default=str))
    return text_cell(str(value))


def row_template(column_names: Iterable[str]) -> str:
    """Return a row to format with its number, its own attributes, and its cells."""
    cells = [f'<c r="{name}{{0}}"{{{place}}}' for place, name in enumerate(column_names, 2)]
    return '<row r="{0}"{1}>' + "".join(cells) + "</row>"


def _inline(content: str, style: int) -> Cell:
    styled = f' s="{style}"' if style else ""
    return f'{styled} t="inlineStr"><is>{content}</is></c>'


def _text(text: str) -> str:
    coded = _NEEDS_CODE.sub(lambda match: f"_x{ord(match[0]):04X}_", text)
    space = ' xml:space="preserve"' if text != text.strip() else ""
    return f"<t{space}>{escape(coded, quote=False)}</t>"


def excel_length(text: str) -> int:
    """Return the number of characters as Excel counts them, in UTF-16."""
    return len(text.encode("utf-16-le")) // 2


def _check_length(text: str) -> None:
    length = excel_length(text)
    if length > MAX_CELL:
        raise PdevdbError(
            f"A text that starts '{text[:30]}' has {length:,} characters, and Excel allows {MAX_CELL:,}",
            "Shorten it, or export as CSV or Parquet.",
        )
