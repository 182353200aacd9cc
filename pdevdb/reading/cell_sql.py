"""Pieces of SQL that test and convert cells of text."""

import math
from collections.abc import Iterable, Mapping

from pdevdb.reading.limits import MAX_ID
from pdevdb.reading.options import Scale
from pdevdb.store import quote_text

# SQL for each column by its name. A list makes a row of each item, and several lists go in step.
Selection = Mapping[str, str | list[str]]

# How R, pandas, databases, SAS, Stata, corpus tools and people write an empty cell, in lower case.
EMPTY_MARKS = ("na", "n/a", "<na>", "nan", "null", r"\n", ".", "_", "-", "--", "\N{EN DASH}", "\N{EM DASH}")
MISSING = f"({', '.join(map(quote_text, EMPTY_MARKS))})"
YES_NO = dict.fromkeys(("yes", "y", "true", "t", "1", "1.0"), "true")
YES_NO |= dict.fromkeys(("no", "n", "false", "f", "0", "0.0"), "false")
ID_CHARACTER = r"[^\x00-\x1f\x7f\x{fffd}]"

_REWRITTEN_NUMBER = r"\d+,\d+|\d([.,]\d+)?[eE]\+\d+"
_ERROR_VALUE = "#.*[!?]|#N/A"
_DECIMAL_COMMA = r"^(-?\d+),(\d\d?|\d{4,})$|^(-?0),(\d+)$"  # Not 1,234, which may be a thousand.


def clean(cell: str) -> str:
    """Return SQL for text with plain spaces, none around it, and its accents composed; NULL if it is empty."""
    # nullif() would do all the work twice.
    return f"CASE WHEN trim({cell}) <> '' THEN nfc_normalize(trim(replace({cell}, chr(160), ' '))) END"


def is_digit(cell: str, scale: Scale = (0, 9)) -> str:
    """Return a quick test that most ratings and tags pass, so that the thorough one is seldom needed."""
    low = ord("0") + math.ceil(max(scale[0], 0))
    high = ord("0") + math.floor(min(scale[1], 9))
    return f"(strlen({cell}) = 1 AND ascii({cell}) BETWEEN {low} AND {high})"


def as_number(cell: str) -> str:
    """Return SQL for a number with a decimal point or comma; NULL if the cell holds none."""
    with_point = rf"regexp_replace({cell}, '{_DECIMAL_COMMA}', '\1\3.\2\4')"
    return f"nullif(coalesce(try_cast({cell} AS DOUBLE), try_cast({with_point} AS DOUBLE)), 'nan'::DOUBLE)"


def is_among(cell: str, codes: Iterable[str]) -> str:
    """Return a test for any of the codes, in any letter case. A whole number may also be written as 0.0 or 0,00."""
    listed = ", ".join(f"lower({quote_text(code)})" for code in codes)
    whole = rf"regexp_replace({cell}, '^(-?\d+)[.,]0+$', '\1')"
    return f"(lower({cell}) IN ({listed}) OR {whole} IN ({listed}))"


def is_odd_id(cell: str, allow_missing: bool) -> str:
    """Return a test for what cannot be an id: hidden characters, a spreadsheet's error, or too much text."""
    odd = [
        f"NOT regexp_full_match({cell}, '{ID_CHARACTER}+')",
        f"length({cell}) > {MAX_ID}",
        f"CASE WHEN prefix({cell}, '#') THEN regexp_full_match({cell}, '{_ERROR_VALUE}') ELSE false END",
    ]
    if not allow_missing:
        odd.append(f"CASE WHEN strlen({cell}) = 3 THEN lower({cell}) IN ('n/a', 'nan') ELSE false END")
    return f"CASE WHEN {is_digit(cell)} THEN false ELSE {' OR '.join(odd)} END"


def is_rewritten_number(cell: str) -> str:
    has_sign = f"contains({cell}, ',') OR contains({cell}, '+')"
    return f"CASE WHEN {has_sign} THEN regexp_full_match({cell}, '{_REWRITTEN_NUMBER}') END"


def is_filler(header: list[str]) -> str:
    """Return a test for an empty row, or for the header again, as in files that were joined end to end."""
    is_empty = " AND ".join(f"(c{index} IS NULL OR c{index} = ' ')" for index in range(len(header)))
    is_header = " AND ".join(f"c{index} = {quote_text(name)}" for index, name in enumerate(header) if name)
    return f"({is_empty}) OR ({is_header})"


def reversed_pairs(first: str, second: str, rows: str) -> str:
    """Return a query for the distinct pairs of these cells that are not in natural order."""
    # Natural keys are slow to make. Without min(), DuckDB would make them for each row, and not for each pair.
    return f"""
        SELECT {first} AS pattern_a, {second} AS pattern_b FROM {rows}
        GROUP BY 1, 2 HAVING natural_key(min({first})) > natural_key(min({second}))"""


def selected(columns: Selection, rows: str) -> str:
    """Return a query for the origin, the line and these columns of the rows."""
    lists = {name: f"[{', '.join(value)}]" for name, value in columns.items() if isinstance(value, list)}
    inner = ", ".join(f'{value} AS "{name}"' for name, value in {**columns, **lists}.items())
    # In two steps, or the other columns would be worked out again for each item of the lists.
    outer = ", ".join(f'unnest("{name}") AS "{name}"' if name in lists else f'"{name}"' for name in columns)
    return f"SELECT origin, line, {outer} FROM (SELECT origin, line, {inner} FROM {rows})"
