"""One table's cells in SQL. A reader asks for each column as an id, a number and so on, and stages the sound rows."""

import csv
import math
import tempfile
from collections.abc import Mapping
from pathlib import Path

from pdevdb.reading.batch import Batch
from pdevdb.reading.delimited import read_csv
from pdevdb.reading.faults import Fault, unreadable
from pdevdb.reading.limits import MAX_ID, MAX_LINE, MAX_MALFORMED
from pdevdb.reading.options import Scale, scale_text, stored_scale
from pdevdb.reading.sources import Source
from pdevdb.reading.table import Table
from pdevdb.reading.workbook import SPREADSHEET_ERROR
from pdevdb.store import quote_text

# SQL for each column by its name. A list makes a row of each item, and several lists go in step.
Selection = Mapping[str, str | list[str]]

MISSING = "('na', 'n/a', 'nan', 'null', '-')"
YES_NO = dict.fromkeys(("yes", "y", "true", "t", "1", "1.0"), "true")
YES_NO |= dict.fromkeys(("no", "n", "false", "f", "0", "0.0"), "false")
ID_CHARACTER = r"[^\x00-\x1f\x7f\x{fffd}]"
_REWRITTEN_NUMBER = r"\d+,\d+|\d([.,]\d+)?[eE]\+\d+"
_ERROR_VALUE = "#.*[!?]|#N/A"
_REGULAR = rf", new_line = '\n', max_line_size = {8 * MAX_LINE}"
_UNTOUCHED = ("text", "context", "left", "right")  # Long, and offsets may count their characters.


def clean(cell: str) -> str:
    """SQL for text with plain spaces, none around it, and its accents composed; NULL if it is empty."""
    return f"nullif(nfc_normalize(trim(replace({cell}, chr(160), ' '))), '')"


def is_digit(cell: str, scale: Scale = (0, 9)) -> str:
    """SQL for a quick test that most ratings and tags pass, so that the thorough one is seldom needed."""
    low, high = ord("0") + math.ceil(max(scale[0], 0)), ord("0") + math.floor(min(scale[1], 9))
    return f"(strlen({cell}) = 1 AND ascii({cell}) BETWEEN {low} AND {high})"


class Cells:
    """`rows` is SQL for the rows that are left, with the columns origin, line and c0, c1, ..."""

    def __init__(self, batch: Batch, table: Table, source: Source) -> None:
        self.batch, self.db, self.table, self.source = batch, batch.db, table, source
        self.origin = batch.add_origin(table.grid.name, source, table.titles)
        self._rules: dict[str, tuple[str | None, str, str, str]] = {}
        self._used: set[int] = set()
        self._stored = ""
        self.rows = self._read()
        self.discard(self._is_filler())

    def _read(self) -> str:
        table, width = self.table, len(self.table.header)
        if source := table.grid.bulk(self.db.connection, table.skip, width):
            # Rows are stored in the file's order. Numbering them as they are read would leave one thread to do it.
            self._store(source)
            first = self.db.value(f"SELECT rowid FROM {self._stored} LIMIT 1") or 0
            self.batch.origins[self.origin].lines_of = lambda ordinals: table.grid.lines_of(ordinals, table.skip)
            return f"(SELECT {self.origin} AS origin, (rowid - {first - 1})::INTEGER AS line, * FROM {self._stored})"
        with tempfile.TemporaryDirectory() as folder:
            regular = Path(folder, "rows.csv")
            with regular.open("w", encoding="utf-8", newline="") as file:
                rows = table.rows(self._report_malformed)
                writer = csv.writer(file, quoting=csv.QUOTE_ALL, lineterminator="\n")
                writer.writerows([*cells, line] for line, cells in rows)
            self._store(read_csv(regular, width + 1, options=_REGULAR))
        return f"(SELECT {self.origin} AS origin, c{width}::INTEGER AS line, * EXCLUDE (c{width}) FROM {self._stored})"

    def _report_malformed(self, fault: Fault) -> None:
        self.batch.report(fault, self.source)
        if self.source.n_faults > MAX_MALFORMED:
            cause = f"reading stopped here, after {MAX_MALFORMED:,} malformed rows"
            raise unreadable(self.table.grid.name, cause, "Check the header, the separator and the quotes.", fault.line)

    def _store(self, source: str) -> None:
        untouched = {index for name, index in self.table.columns.items() if name in _UNTOUCHED}
        names = [f"c{index}" for index in range(len(self.table.header)) if index not in untouched]
        # In two steps, since nullif() would work out its argument twice.
        trimmed = ", ".join(f"nfc_normalize(trim({name})) AS {name}" for name in names)
        emptied = ", ".join(f"nullif({name}, '') AS {name}" for name in names)
        query = f"SELECT * REPLACE ({emptied}) FROM (SELECT * REPLACE ({trimmed}) FROM {source})"
        self._stored = self.batch.temporary(query if names else f"FROM {source}")

    def _is_filler(self) -> str:
        """SQL that tells an empty row, or the header again, as in files that were joined end to end."""
        header = list(enumerate(self.table.header))
        is_empty = " AND ".join(f"(c{n} IS NULL OR c{n} = ' ')" for n, _ in header)
        is_header = " AND ".join(f"c{n} = {quote_text(name)}" for n, name in header if name)
        return f"({is_empty}) OR ({is_header})"

    def count(self, condition: str = "true") -> int:
        return int(self.db.value(f"SELECT count(*) FROM {self.rows} WHERE {condition}"))

    def discard(self, condition: str) -> int:
        """Leave out the rows that meet the condition, and count them."""
        if n_rows := self.count(condition):
            self.rows = f"(FROM {self.rows} WHERE ({condition}) IS NOT TRUE)"
        return n_rows

    def join(self, query: str) -> None:
        """Add a query's columns to the rows, by their line."""
        joined = self.batch.temporary(f"FROM {self.rows} LEFT JOIN ({query}) USING (line)")
        self.close()
        self.rows = self._stored = joined

    def close(self) -> None:
        self.batch.drop(self._stored)

    def has(self, column: str) -> bool:
        return column in self.table.columns

    def cell(self, column: str | int) -> str:
        """SQL for one of our columns, or for the column at an index; NULL if the table lacks it."""
        index = self.table.columns.get(column) if isinstance(column, str) else column
        if index is None:
            return "NULL::VARCHAR"
        self._used.add(index)
        return f"c{index}"

    def heading(self, column: str | int) -> str | None:
        index = self.table.columns.get(column) if isinstance(column, str) else column
        return None if index is None else self.table.header[index] or str(index + 1)

    def refuse(self, column: str | int, condition: str, cause: str, remedy: str, value: str | None = None) -> None:
        """Rows that meet the condition are faulty. The {} in `cause` is the cell, or `value`."""
        self._rules[condition] = (self.heading(column), value or self.cell(column), cause, remedy)

    def id(self, column: str, default: str | None = None) -> str:
        """A cell that names something, and must be filled. --lemma and --annotator stand in for a missing column."""
        if not self.has(column):
            options = self.batch.options
            given = {"lemma": options.lemma, "annotator": options.annotator}.get(column) or default
            if not (given and given.strip()):
                remedy = f"Add one, name it with --column {column}=NAME, or give one for all rows with --{column}."
                raise unreadable(
                    self.table.grid.name, f"the table has no column {column}", remedy, self.table.skip or None
                )
            return clean(quote_text(given))
        self.refuse(column, f"{self.cell(column)} IS NULL", "the cell is empty", "Fill it in, or delete the row.")
        return self.optional_id(column)

    def optional_id(self, column: str | int, *, allow_missing: bool = False) -> str:
        cell = self.cell(column)
        sound = f"regexp_full_match({cell}, '{ID_CHARACTER}+') AND NOT regexp_full_match({cell}, '{_ERROR_VALUE}')"
        sound += f" AND length({cell}) <= {MAX_ID}" + f" AND lower({cell}) NOT IN ('n/a', 'nan')" * (not allow_missing)
        odd = f"CASE WHEN {is_digit(cell)} THEN false ELSE NOT ({sound}) END"
        remedy = f"Type it again: up to {MAX_ID} characters on one line, with no hidden characters."
        self.refuse(column, odd, "{} cannot be a name or an id", remedy)
        rewritten = f"CASE WHEN strlen({cell}) > 2 THEN regexp_full_match({cell}, '{_REWRITTEN_NUMBER}') END"
        remedy = (
            "Format the column as text, and type the id again. Write 1.2 for one id, or 1, 2 for two best patterns."
        )
        self.refuse(column, rewritten, "{} has a decimal comma or an exponent, as if it were a number", remedy)
        return cell

    def text(self, column: str | int) -> str:
        """Free text, in which R's NA is an empty cell."""
        cell = self.cell(column)
        self.refuse(
            column, f"{cell} = '{SPREADSHEET_ERROR}'", "the cell holds a spreadsheet error", "Mend its formula."
        )
        return f"nullif({clean(cell) if column in _UNTOUCHED else cell}, 'NA')"

    def number(self, column: str | int, scale: Scale, remedy: str, *, whole: bool = False, unit: str = "") -> str:
        """A number within the scale, with a decimal point or comma; NULL for an empty cell."""
        cell = self.cell(column)
        typed = f"rtrim({cell}, ' {unit}')" if unit else cell
        with_comma = rf"regexp_replace({typed}, '^(-?\d+),(\d\d?|\d{{4,}})$|^(-?0),(\d+)$', '\1\3.\2\4')"
        value = f"nullif(coalesce(try_cast({typed} AS DOUBLE), try_cast({with_comma} AS DOUBLE)), 'nan'::DOUBLE)"
        fits = f"{value} BETWEEN {scale[0]} AND {scale[1]}" + (f" AND {value} = floor({value})" if whole else "")
        sound = f"WHEN {is_digit(cell, scale)} THEN false WHEN {fits} THEN false"
        condition = f"CASE {sound} ELSE lower({cell}) NOT IN {MISSING} END"
        self.refuse(column, condition, f"{{}} is not a {'whole ' * whole}number from {scale_text(scale)}", remedy)
        return f"CASE WHEN {is_digit(cell)} THEN (ascii({cell}) - 48)::DOUBLE ELSE {value} END"

    def choice(self, column: str, meanings: Mapping[str, str], remedy: str) -> str:
        """One of a few words, in any letter case; NULL for an empty cell."""
        word = f"lower(regexp_replace({self.cell(column)}, '[ _-]+', ' ', 'g'))"
        cases = " ".join(f"WHEN '{spelling}' THEN '{meaning}'" for spelling, meaning in meanings.items())
        value = f"CASE {word} {cases} END"
        condition = f"{value} IS NULL AND lower({self.cell(column)}) NOT IN {MISSING}"
        self.refuse(column, condition, "{} is not a value that this column can have", remedy)
        return value

    def scale(self, usual: Scale | None = None) -> Scale | None:
        """The scale of this table's ratings: from a title, --scale, the format or the study. None after a fault."""
        stated = self.table.scale or self.batch.given_scale or usual
        scale = stated or self.batch.scale or stored_scale(self.db)
        if scale and not stated:
            self.batch.note(f"{self.table.grid.name} is read on the study's scale, {scale_text(scale)}.")
        if not scale:
            remedy = "Give its lowest and highest rating, as in --scale 1-5."
            self.batch.fault(self.origin, None, None, "the scale of these ratings is not known", remedy)
        return scale if scale and self.batch.declare_scale(self.origin, scale) else None

    def verify(self) -> None:
        """Report and delete the rows that break the rules given so far."""
        rules, self._rules = self._rules, {}
        if not rules:
            return
        tests = ", ".join(f"bool_or({condition})" for condition in rules)
        [results] = self.db.execute(f"SELECT {tests} FROM {self.rows}").fetchall()
        broken = [condition for condition, is_broken in zip(rules, results, strict=True) if is_broken]
        for condition in broken:
            column, value, cause, remedy = rules[condition]
            self.batch.refuse(f"SELECT origin, line, {value} FROM {self.rows} WHERE {condition}", column, cause, remedy)
        if broken:
            self.discard(" OR ".join(f"({condition})" for condition in broken))

    def select(self, columns: Selection, where: str = "true") -> str:
        """SQL for the sound rows."""
        self.verify()
        return f"FROM ({selected(columns, self.rows)}) WHERE {where}"

    def stage(self, table: str, columns: Selection, where: str = "true") -> None:
        self.batch.stage(table, self.select(columns, where))

    def extra_columns(self) -> dict[str, str]:
        """The name and SQL of each column that no reader asked for."""
        header = list(enumerate(self.table.header))
        row_names = {0} if not header[0][1] else set()  # As R and pandas write them.
        return {name or f"column {n + 1}": f"c{n}" for n, name in header if n not in self._used | row_names}

    def stage_extras(self, ids: Mapping[str, str], where: str = "true") -> None:
        if named := self.extra_columns():
            self.batch.extra_columns |= dict.fromkeys(named)
            pairs = {"name": list(map(quote_text, named)), "value": list(named.values())}
            self.stage("extra_value", {**ids, **pairs}, f"value <> 'NA' AND {where}")


def selected(columns: Selection, rows: str) -> str:
    lists = {name: f"[{', '.join(value)}]" for name, value in columns.items() if isinstance(value, list)}
    inner = ", ".join(f'{value} AS "{name}"' for name, value in {**columns, **lists}.items())
    # In two steps, or the other columns would be worked out again for each item of the lists.
    outer = ", ".join(f'unnest("{name}") AS "{name}"' if name in lists else f'"{name}"' for name in columns)
    return f"SELECT origin, line, {outer} FROM (SELECT origin, line, {inner} FROM {rows})"
