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

from pdevdb.reading.faults import Fault, LoadError, readable_name
from pdevdb.reading.limits import MAX_CELL, MAX_TITLE_ROWS, SMALL_FILE_BYTES
from pdevdb.reading.text import is_gzipped, is_utf8, text_lines
from pdevdb.store import quote_text

Row = tuple[int, list[str]]  # A line's number and its cells.

_QUOTED = r'"(?:[^"]|"")*"'
_FORMULA_GUARD = r"^'('*[=+@-])"  # How a CSV file keeps text such as =SUM(A1) from being a formula.


def path_literal(path: Path) -> str:
    """A path for DuckDB, which would take brackets and stars in it for a pattern."""
    return quote_text(glob.escape(str(path.absolute())))


def is_open_to_duckdb(path: Path) -> bool:
    """Tell whether the path is Unicode. A name from an old archive or another system may not be."""
    name = str(path.absolute())
    return readable_name(name) == name


def read_csv(path: Path, width: int, skip: int = 0, separator: str = ",", quote: str = '"', options: str = "") -> str:
    """Return SQL that reads the columns c0, c1, ... as text, and guesses nothing."""
    columns = ", ".join(f"c{index}: 'VARCHAR'" for index in range(width))
    compression = "gzip" if is_gzipped(path) else "none"
    return f"""read_csv({path_literal(path)}, columns = {{{columns}}}, skip = {skip}, delim = '{separator}',
        quote = '{quote}', escape = '{quote}', auto_detect = false, header = false, hive_partitioning = false,
        compression = '{compression}'{options})"""


@dataclass
class DelimitedText:
    path: Path
    separator: str
    encoding: str | None
    is_exact: bool = False  # A program wrote it, so no quote is stray and no line end is the system's choice.

    @property
    def name(self) -> str:
        return readable_name(str(self.path))

    @property
    def is_small(self) -> bool:
        return self.path.stat().st_size <= SMALL_FILE_BYTES

    def rows(self, width: int | None = None) -> Iterator[Row | Fault]:
        """Yield each row. `width` tells a quoted cell of several lines from a stray quote."""
        return self._exact_rows() if self.is_exact else self._typed_rows(width)

    def _exact_rows(self) -> Iterator[Row | Fault]:
        reader = csv.reader(text_lines(self.path, self.encoding, keep_ends=True), strict=True)
        number = 1
        try:
            for cells in reader:
                yield number, _unguarded(cells)
                number = reader.line_num + 1
        except csv.Error:
            raise LoadError([self._open_quote(number)]) from None

    def _typed_rows(self, width: int | None) -> Iterator[Row | Fault]:
        lines = text_lines(self.path, self.encoding)
        ahead: deque[str] = deque()
        number = 1
        while True:
            line = ahead.popleft() if ahead else next(lines, None)
            if line is None:
                return
            cells: list[str] | None = line.split(self.separator)
            n_lines = 1
            if '"' in line:
                cells, n_lines = self._quoted_row(line, _peek(ahead, lines), ahead, width)
            if cells is None:
                yield self._open_quote(number)
            elif self.separator == "," and ("'" in line or n_lines > 1):
                yield number, _unguarded(cells)
            else:
                yield number, cells
            for _ in range(n_lines - 1):
                ahead.popleft()
            number += n_lines

    def _open_quote(self, line: int) -> Fault:
        cause = "a cell opens with a quotation mark that does not close at the cell's end"
        return Fault(self.name, line, None, cause, 'Put the whole cell in quotes, and double each " inside.')

    def _quoted_row(
        self, line: str, following: Iterator[str], ahead: deque[str], width: int | None
    ) -> tuple[list[str] | None, int]:
        """The cells of the row that starts with `line`, and how many lines it takes."""
        plain = line.split(self.separator)
        is_width_known = bool(width)
        width = width or len(plain)
        text = (f"{each}\n" for lines in ([line], following) for each in lines)
        reader = csv.reader(text, delimiter=self.separator, strict=True, skipinitialspace=self.separator != "\t")
        try:
            quoted = next(reader)
        except csv.Error:
            quoted = None
        is_next_whole = bool(ahead) and ahead[0].count(self.separator) == width - 1
        if reader.line_num > 1 and len(plain) == width > 1 and is_next_whole:
            quoted = None  # Two whole rows, and not one cell.
        if self.separator != "\t":
            if quoted:
                return quoted, reader.line_num
            as_typed = len(plain) == width and reader.line_num == 1 and line.count('"') % 2 == 0
            return plain if as_typed else None, 1
        quoted_tab = quoted and len(quoted) < len(plain)
        if quoted and (len(quoted) == width or not is_width_known) and (reader.line_num > 1 or quoted_tab):
            return quoted, reader.line_num
        return [cell[1:-1].replace('""', '"') if re.match(self._quoted_cell, cell) else cell for cell in plain], 1

    @cached_property
    def _quoted_cell(self) -> str:
        """In a TSV file, quotes around a cell are part of its text unless a writer had a reason to add them."""
        head = [line.split("\t") for line in islice(text_lines(self.path, self.encoding), MAX_TITLE_ROWS)]
        for cells in head:
            filled = list(filter(None, cells))
            if len(filled) > 1 and all(re.fullmatch(_QUOTED, cell) for cell in filled):
                return f"^{_QUOTED}$"  # The writer quotes every cell.
        has_bare_comma = any("," in cell and '"' not in cell for cells in head for cell in cells)
        reason = '""' if has_bare_comma else '""|,'  # Excel also quotes a cell with a comma.
        return f'^"[^"]*(?:{reason})(?:[^"]|"")*"$'

    def bulk(self, connection: duckdb.DuckDBPyConnection, skip: int, width: int) -> str | None:
        """Return SQL for the rows after line `skip`; or None unless each line is one regular row."""
        if not is_open_to_duckdb(self.path):
            return None
        # DuckDB skips rows and not lines, and those differ if a title or header has a line break in quotes.
        skipped = islice(text_lines(self.path, self.encoding), skip)
        if not is_utf8(self.encoding) or any(line.count('"') % 2 for line in skipped):
            return None
        quote, mark = ("", '"') if self.separator == "\t" else ('"', "'")
        names = [f"c{index}" for index in range(width)]
        # DuckDB would drop an empty cell too many, and so hide a row that a stray separator has shifted. The probe has
        # a spare column, pads with NULL and keeps empty cells as ''. With padding, a quoted line break is an error.
        padding = ", null_padding = true, nullstr = chr(1)"
        padded = read_csv(self.path, width + 1, skip, self.separator, quote, padding)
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
        lines = enumerate(text_lines(self.path, self.encoding), 1)
        filled = (number for number, line in lines if line and number > skip)
        return {n: line for n, line in enumerate(islice(filled, max(wanted, default=0)), 1) if n in wanted}


def _unguarded(cells: list[str]) -> list[str]:
    return [re.sub(_FORMULA_GUARD, r"\1", cell) if cell.startswith("'") else cell for cell in cells]


def _peek(ahead: deque[str], lines: Iterator[str]) -> Iterator[str]:
    """The coming lines, which stay in `ahead` to be read again."""
    yield from list(ahead)
    for line in lines:
        ahead.append(line)
        yield line
