"""A table's cells in SQL. A reader asks for each column as an id, a number and so on, and stages the sound rows."""

from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from pdevdb.reading import cell_sql
from pdevdb.reading.batch import Batch
from pdevdb.reading.cell_sql import MISSING, Selection, clean, is_digit, selected
from pdevdb.reading.faults import unreadable
from pdevdb.reading.limits import MAX_ID
from pdevdb.reading.options import Scale, scale_text, stored_scale
from pdevdb.reading.raw_rows import Part, store_rows
from pdevdb.reading.table import Table
from pdevdb.reading.workbook import SPREADSHEET_ERROR
from pdevdb.store import quote_text

# What to do about a faulty cell. A function words it for the faulty values, the commonest first.
Remedy = str | Callable[[list[str]], str]


class _Rule(NamedTuple):
    heading: str | None
    value: str
    cause: str
    remedy: Remedy


class Cells:
    """The cells of a table, or of several small ones with the same header.

    `rows` is SQL for the rows that are left, with the columns origin, line and c0, c1, ... `parts` has each table
    by its origin. `table`, `source` and `origin` are the first one's. The others differ from it in their names,
    their titles, and what follows the first line of a heading.
    """

    def __init__(self, batch: Batch, group: list[Part]) -> None:
        self.batch, self.db = batch, batch.db
        self._stored, self.rows, self.parts = store_rows(batch, group)
        self.origin, (self.table, self.source) = next(iter(self.parts.items()), (0, group[0]))
        self._rules: dict[str, _Rule] = {}  # By the condition that a faulty row meets.
        self._used: set[int] = set()
        self.discard(cell_sql.is_filler(self.table.header))

    @property
    def name(self) -> str:
        """The table's name, for a note."""
        n_others = len(self.parts) - 1
        return self.table.grid.name + (f" (and {n_others:,} more like it)" if n_others else "")

    def per_table(self, text_of: Callable[[Table], str]) -> str:
        """Return SQL for a text that depends on the table that a row came from."""
        texts = {origin: text_of(part.table) for origin, part in self.parts.items()}
        listed = ", ".join(quote_text(texts.get(origin, "")) for origin in range(self.origin, max(texts) + 1))
        return f"[{listed}][origin - {self.origin - 1}]"

    def count(self, condition: str = "true") -> int:
        return int(self.db.value(f"SELECT count(*) FROM {self.rows} WHERE {condition}"))

    def discard(self, condition: str) -> int:
        """Leave out the rows that meet the condition, and count them."""
        n_rows = self.count(condition)
        if n_rows:
            self.rows = f"(FROM {self.rows} WHERE ({condition}) IS NOT TRUE)"
        return n_rows

    def join(self, query: str, on: str = "line") -> None:
        """Add a query's columns to the rows. A reader of several tables at once joins `on` origin and line."""
        joined = self.batch.temporary(f"FROM {self.rows} LEFT JOIN ({query}) USING ({on})")
        self.close()
        self.rows = self._stored = joined

    def blank_missing(self, column: str | int, but: Collection[str] = ()) -> None:
        """Empty the cells of a column of judgments that hold a code given with --missing."""
        codes = [code for code in self.batch.options.missing if code not in but]
        cell = self.cell(column)
        if codes and self.heading(column):
            blanked = f"if({cell_sql.is_among(cell, codes)}, NULL, {cell})"
            self.rows = f"(SELECT * REPLACE ({blanked} AS {cell}) FROM {self.rows})"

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
        return None if index is None else self.table.short_header[index] or str(index + 1)

    def refuse(self, column: str | int, condition: str, cause: str, remedy: Remedy, value: str | None = None) -> None:
        """Rows that meet the condition are faulty. The {} in `cause` is the cell, or `value`."""
        self._rules[condition] = _Rule(self.heading(column), value or self.cell(column), cause, remedy)

    def id(self, column: str, default: str | None = None) -> str:
        """A cell that names something, and must be filled. --lemma and --annotator stand in for a missing column."""
        if self.has(column):
            remedy = "Fill it in, or delete the row."
            self.refuse(column, f"{self.cell(column)} IS NULL", "the cell is empty", remedy)
            return self.optional_id(column)
        options = self.batch.options
        given = {"lemma": options.lemma, "annotator": options.annotator}.get(column) or default
        if not (given and given.strip()):
            cause = f"the table has no column {column}"
            remedy = f"Add one, name it with --column {column}=NAME, or give one for all rows with --{column}."
            raise unreadable(self.table.grid.name, cause, remedy, self.table.skip or None)
        return clean(quote_text(given))

    def optional_id(self, column: str | int, *, allow_missing: bool = False) -> str:
        cell = self.cell(column)
        remedy = f"Type it again: up to {MAX_ID} characters on one line, with no hidden characters."
        self.refuse(column, cell_sql.is_odd_id(cell, allow_missing), "{} cannot be a name or an id", remedy)
        cause = "{} has a decimal comma or an exponent, as if it were a number"
        remedy = "Format the column as text, and type the id again. "
        remedy += "Write 1.2 for one id, or 1, 2 for two best patterns."
        self.refuse(column, cell_sql.is_rewritten_number(cell), cause, remedy)
        return cell

    def text(self, column: str | int) -> str:
        """Free text, in which R's NA is an empty cell."""
        cell = self.cell(column)
        if self.table.is_exported:
            return cell
        is_error = f"{cell} = '{SPREADSHEET_ERROR}'"
        self.refuse(column, is_error, "the cell holds a spreadsheet error", "Mend its formula.")
        is_untouched = self.table.columns.get(str(column)) in self.table.untouched_columns
        return f"nullif({clean(cell) if is_untouched else cell}, 'NA')"

    def number(self, column: str | int, scale: Scale, remedy: Remedy, *, whole: bool = False, unit: str = "") -> str:
        """A number within the scale, with a decimal point or comma; NULL for an empty cell."""
        cell = self.cell(column)
        value = cell_sql.as_number(f"rtrim({cell}, ' {unit}')" if unit else cell)
        fits = f"{value} BETWEEN {scale[0]} AND {scale[1]}"
        if whole:
            fits += f" AND {value} = floor({value})"
        sound = f"WHEN {is_digit(cell, scale)} THEN false WHEN {fits} THEN false"
        cause = f"{{}} is not a {'whole number' if whole else 'number'} from {scale_text(scale)}"
        self.refuse(column, f"CASE {sound} ELSE lower({cell}) NOT IN {MISSING} END", cause, remedy)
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
        """Return the scale of the ratings: from a title, --scale, the format or the study. None after a fault."""
        batch = self.batch
        stated = self.table.scale or batch.given_scale or usual
        scale = stated or batch.scale or stored_scale(self.db)
        if not scale:
            remedy = "Give its lowest and highest rating, as in --scale 1-5."
            filled = self.db.execute(f"SELECT DISTINCT origin FROM {self.rows} ORDER BY origin").fetchall()
            for (origin,) in filled:
                batch.fault(origin, None, None, "the scale of these ratings is not known", remedy)
            return None
        if not (stated or self.table.is_exported):
            batch.note(f"{self.name} is read on the study's scale, {scale_text(scale)}.")
        if batch.declare_scale(self.origin, scale):
            return scale
        for origin in list(self.parts)[1:]:  # Each has the same fault.
            batch.declare_scale(origin, scale)
        return None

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
            faulty = f"FROM {self.rows} WHERE {condition}"
            if callable(remedy):
                commonest = f"SELECT {value} {faulty} GROUP BY 1 ORDER BY count(*) DESC, 1 LIMIT 10"
                remedy = remedy([text for (text,) in self.db.execute(commonest).fetchall()])
            self.batch.refuse(f"SELECT origin, line, {value} {faulty}", column, cause, remedy)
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
        named = self.extra_columns()
        if named:
            self.batch.extra_columns |= dict.fromkeys(named)
            pairs = {"name": list(map(quote_text, named)), "value": list(named.values())}
            self.stage("extra_value", {**ids, **pairs}, f"value <> 'NA' AND {where}")
