"""CSV and TSV. DuckDB reads a regular file in bulk; any other is read here, line by line."""

import csv
import glob
import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, zip_longest
from pathlib import Path

import duckdb

from pdevdb.reading.faults import Fault
from pdevdb.reading.limits import MAX_CELL, MAX_TITLE_ROWS
from pdevdb.reading.text import is_utf8, text_lines
from pdevdb.store import quote_text

Row = tuple[int, list[str]]  # A line's number and its cells.

_QUOTED = r'"(?:[^"]|"")*"'
_FORMULA_GUARD = r"^'('*[=+@-])"  # How a CSV file keeps text such as =SUM(A1) from being a formula.


def path_literal(path: Path) -> str:
    """A path for DuckDB, which would take brackets and stars in it for a pattern."""
    return quote_text(glob.escape(str(path.absolute())))


def read_csv(path: Path, width: int, skip: int = 0, separator: str = ",", quote: str = '"', options: str = "") -> str:
    """SQL that reads the columns c0, c1, ... as text, and guesses nothing."""
    columns = ", ".join(f"c{index}: 'VARCHAR'" for index in range(width))
    return f"""read_csv({path_literal(path)}, columns = {{{columns}}}, skip = {skip}, delim = '{separator}',
        quote = '{quote}', escape = '{quote}', auto_detect = false, header = false, hive_partitioning = false,
        compression = 'none'{options})"""


@dataclass
class DelimitedText:
    path: Path
    separator: str
    encoding: str | None

    @property
    def name(self) -> str:
        return str(self.path)

    def rows(self, width: int | None = None) -> Iterator[Row | Fault]:
        """Each row. `width` tells a quoted cell of several lines from a stray quote."""
        lines = text_lines(self.path, self.encoding)
        ahead: deque[str] = deque()
        number = 1
        while (line := ahead.popleft() if ahead else next(lines, None)) is not None:
            cells: list[str] | None = line.split(self.separator)
            n_lines = 1
            if '"' in line:
                cells, n_lines = self._quoted_row(line, _peek(ahead, lines), ahead, width)
            if cells is None:
                cause = "a cell opens with a quotation mark that does not close at the cell's end"
                yield Fault(self.name, number, None, cause, 'Put the whole cell in quotes, and double each " inside.')
            else:
                guarded = self.separator == "," and "'" in line
                yield number, [re.sub(_FORMULA_GUARD, r"\1", cell) for cell in cells] if guarded else cells
            for _ in range(n_lines - 1):
                ahead.popleft()
            number += n_lines

    def _quoted_row(
        self, line: str, following: Iterator[str], ahead: deque[str], width: int | None
    ) -> tuple[list[str] | None, int]:
        """The cells of the row that starts with `line`, and how many lines it takes."""
        plain = line.split(self.separator)
        is_width_known, width = bool(width), width or len(plain)
        text = (f"{each}\n" for lines in ([line], following) for each in lines)
        reader = csv.reader(text, delimiter=self.separator, strict=True, skipinitialspace=self.separator != "\t")
        try:
            quoted = next(reader)
        except csv.Error:
            quoted = None
        if reader.line_num > 1 and len(plain) == width > 1 and ahead and ahead[0].count(self.separator) == width - 1:
            quoted = None  # Two whole rows, and not one cell.
        if self.separator != "\t":
            as_typed = len(plain) == width and reader.line_num == 1 and line.count('"') % 2 == 0
            return (quoted, reader.line_num) if quoted else (plain if as_typed else None, 1)
        quoted_tab = quoted and len(quoted) < len(plain)
        if quoted and (len(quoted) == width or not is_width_known) and (reader.line_num > 1 or quoted_tab):
            return quoted, reader.line_num
        return [cell[1:-1].replace('""', '"') if re.match(self._quoted_cell, cell) else cell for cell in plain], 1

    @cached_property
    def _quoted_cell(self) -> str:
        """In a TSV file, quotes around a cell are part of its text unless a writer had a reason to add them."""
        head = [line.split("\t") for line in islice(text_lines(self.path, self.encoding), MAX_TITLE_ROWS)]
        if any(
            sum(map(bool, cells)) > 1 and all(re.fullmatch(_QUOTED, cell) for cell in cells if cell) for cells in head
        ):
            return f"^{_QUOTED}$"
        bare_comma = any("," in cell and '"' not in cell for cells in head for cell in cells)
        return f'^"[^"]*(?:""{"" if bare_comma else "|,"}){_QUOTED[1:]}$'  # Excel quotes a cell with a comma.

    def bulk(self, connection: duckdb.DuckDBPyConnection, skip: int, width: int) -> str | None:
        """SQL for the rows after line `skip`; or None unless each line is one regular row."""
        # DuckDB skips rows and not lines, and those differ if a title or header has a line break in quotes.
        if not is_utf8(self.encoding) or any(line.count('"') % 2 for line in islice(text_lines(self.path, None), skip)):
            return None
        quote, mark = ("", '"') if self.separator == "\t" else ('"', "'")
        names = [f"c{index}" for index in range(width)]
        # DuckDB would drop an empty cell too many, and so hide a row that a stray separator has shifted. The probe has
        # a spare column, pads with NULL and keeps empty cells as ''. With padding, a quoted line break is an error.
        padded = read_csv(self.path, width + 1, skip, self.separator, quote, ", null_padding = true, nullstr = chr(1)")
        longest = ", ".join(f"max(strlen({name}))" for name in names)
        tests = [f"count({names[-1]}) < count(*) OR count(c{width}) > 0 OR greatest({longest}) > {MAX_CELL}"]
        tests += [f"bool_or(prefix({name}, {quote_text(mark)}))" for name in names if self.separator != ";"]
        try:
            with connection.cursor() as probe:  # An error would end the caller's transaction.
                [(is_irregular, *are_marked)] = probe.execute(f"SELECT {', '.join(tests)} FROM {padded}").fetchall()
        except (duckdb.Error, UnicodeError):
            return None
        cells = (f"{self._unwrapped(c)} AS {c}" if marked else c for c, marked in zip_longest(names, are_marked))
        source = read_csv(self.path, width, skip, self.separator, quote)
        return None if is_irregular else f"(SELECT {', '.join(cells)} FROM {source})"

    def _unwrapped(self, cell: str) -> str:
        """SQL for a cell without a TSV writer's quotes, or a CSV writer's guard against formulas."""
        if self.separator == ",":
            return rf"regexp_replace({cell}, {quote_text(_FORMULA_GUARD)}, '\1')"
        return f"""if(regexp_matches({cell}, '{self._quoted_cell}'), replace({cell}[2:-2], '""', '"'), {cell})"""

    def lines_of(self, ordinals: Iterable[int], skip: int) -> dict[int, int]:
        """The line of the nth row that `bulk` gives, which passes over empty lines."""
        wanted = set(ordinals)
        filled = (
            number for number, line in enumerate(text_lines(self.path, self.encoding), 1) if line and number > skip
        )
        return {n: line for n, line in enumerate(islice(filled, max(wanted, default=0)), 1) if n in wanted}


def _peek(ahead: deque[str], lines: Iterator[str]) -> Iterator[str]:
    """The coming lines, which stay in `ahead` to be read again."""
    yield from list(ahead)
    for line in lines:
        ahead.append(line)
        yield line
