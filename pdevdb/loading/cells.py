"""One table's cells in SQL. A reader asks for each column as an id, a number and so on, and stages the rows that pass."""

import csv
import re
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path

from pdevdb.loading.batch import Batch
from pdevdb.loading.delimited import read_csv
from pdevdb.loading.faults import unreadable
from pdevdb.loading.limits import MAX_ID
from pdevdb.loading.options import Scale, parse_scale, scale_text
from pdevdb.loading.sources import Source
from pdevdb.loading.table import Table
from pdevdb.store import quote_text

MISSING = "('na', 'n/a', 'nan', 'null', '-')"
YES_NO = dict.fromkeys(("yes", "y", "true", "t", "1", "1.0"), "true")
YES_NO |= dict.fromkeys(("no", "n", "false", "f", "0", "0.0"), "false")
_ODD_ID = r"[\x00-\x1f\x7f\x{fffd}]|^#.*[!?]$|^#N/A$"
_SCALE_TITLE = re.compile(r"\bscale\b\W*?\s*(-?\d.*?\d)(?![\d.]*\d)", re.IGNORECASE)
_UNTOUCHED = ("text", "context", "left", "right")  # Long, and offsets may count their characters.


def clean(cell: str) -> str:
    """SQL for a cell without the spaces around it and with its accents composed; NULL if it is empty."""
    return f"nullif(nfc_normalize(trim({cell})), '')"


class Cells:
    """The rows are in the temporary table `name`, with the columns origin, line and c0, c1, ..."""

    def __init__(self, batch: Batch, table: Table, source: Source) -> None:
        self.batch, self.db, self.table, self.source = batch, batch.db, table, source
        self.origin = batch.add_origin(table.grid.name, source, table.titles)
        self._rules: dict[str, tuple[str | None, str, str, str]] = {}
        self._used = set(table.columns.values())
        self.name = self._read()
        self.n_rows: int = self.db.value(f"SELECT count(*) FROM {self.name}")
        source.n_rows += self.n_rows

    def _read(self) -> str:
        table, width = self.table, len(self.table.header)
        if query := table.grid.bulk(self.db.connection, table.skip, width):
            self.batch.origins[self.origin].lines_of = lambda ordinals: table.grid.lines_of(ordinals, table.skip)
            return self._store(query)
        with tempfile.TemporaryDirectory() as folder:
            regular = Path(folder, "rows.csv")
            with regular.open("w", encoding="utf-8", newline="") as file:
                rows = table.rows(lambda fault: self.batch.report(fault, self.source))
                csv.writer(file, quoting=csv.QUOTE_ALL).writerows([*cells, line] for line, cells in rows)
            return self._store(f"SELECT c{width}::BIGINT AS line, * FROM {read_csv(regular, width + 1)}")

    def _store(self, query: str) -> str:
        header, columns = self.table.header, self.table.columns
        untouched = {columns[name] for name in _UNTOUCHED if name in columns}
        cells = ", ".join(f"{f'c{n}' if n in untouched else clean(f'c{n}')} AS c{n}" for n in range(len(header)))
        filled = ", ".join(clean(f"c{n}") if n in untouched else f"c{n}" for n in range(len(header)))
        # Files joined end to end repeat their header.
        repeated = " AND ".join(
            f"c{n} IS NOT DISTINCT FROM {quote_text(name)}" for n, name in enumerate(header) if name
        )
        return self.batch.temporary(f"""
            FROM (SELECT {self.origin} AS origin, line::INTEGER AS line, {cells} FROM ({query}))
            WHERE coalesce({filled}) IS NOT NULL AND NOT ({repeated})""")

    def join(self, query: str) -> None:
        """Add a query's columns to the rows, by their line."""
        old, self.name = self.name, self.batch.temporary(f"FROM {self.name} LEFT JOIN ({query}) USING (line)")
        self.batch.drop(old)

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
            given = {"lemma": self.batch.options.lemma, "annotator": self.batch.options.annotator}.get(
                column
            ) or default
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
        pattern = _ODD_ID if allow_missing else f"{_ODD_ID}|^(?i:n/a|nan)$"
        odd = f"regexp_matches({cell}, '{pattern}') OR length({cell}) > {MAX_ID}"
        remedy = f"Type it again: up to {MAX_ID} characters on one line, with no hidden characters."
        self.refuse(column, odd, "{} cannot be a name or an id", remedy)
        return cell

    def text(self, column: str | int) -> str:
        """Free text, in which R's NA is an empty cell."""
        cell = self.cell(column)
        self.refuse(column, f"{cell} = '#ERROR!'", "the cell holds a spreadsheet error", "Mend its formula.")
        return f"nullif({clean(cell) if column in _UNTOUCHED else cell}, 'NA')"

    def number(self, column: str | int, scale: Scale, remedy: str, *, whole: bool = False, unit: str = "") -> str:
        """A number within the scale, with a decimal point or comma; NULL for an empty cell."""
        cell = self.cell(column)
        typed = f"rtrim({cell}, ' {unit}')" if unit else cell
        with_comma = rf"regexp_replace({typed}, '^(-?\d+),(\d\d?|\d{{4,}})$|^(-?0),(\d+)$', '\1\3.\2\4')"
        value = f"nullif(coalesce(try_cast({typed} AS DOUBLE), try_cast({with_comma} AS DOUBLE)), 'nan'::DOUBLE)"
        fits = f"{value} BETWEEN {scale[0]} AND {scale[1]}" + (f" AND {value} % 1 = 0" if whole else "")
        condition = f"CASE WHEN {fits} THEN false ELSE lower({cell}) NOT IN {MISSING} END"
        self.refuse(column, condition, f"{{}} is not a {'whole ' * whole}number from {scale_text(scale)}", remedy)
        return value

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
        titled = next((found for title in self.table.titles if (found := _SCALE_TITLE.search(title))), None)
        stated = (titled and parse_scale(titled[1])) or self.batch.given_scale or usual
        scale = stated or self.batch.scale or self.batch.stored_scale()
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
        [results] = self.db.execute(f"SELECT {tests} FROM {self.name}").fetchall()
        broken = [condition for condition, is_broken in zip(rules, results, strict=True) if is_broken]
        for condition in broken:
            column, value, cause, remedy = rules[condition]
            self.batch.refuse(f"SELECT origin, line, {value} FROM {self.name} WHERE {condition}", column, cause, remedy)
        if broken:
            self.db.execute(f"DELETE FROM {self.name} WHERE {' OR '.join(f'({condition})' for condition in broken)}")

    def select(self, columns: Mapping[str, str], where: str = "true") -> str:
        """SQL for the sound rows."""
        self.verify()
        selected = ", ".join(f'{value} AS "{name}"' for name, value in columns.items())
        return f"FROM (SELECT origin, line, {selected} FROM {self.name}) WHERE {where}"

    def stage(self, table: str, columns: Mapping[str, str], where: str = "true") -> None:
        self.batch.stage(table, self.select(columns, where))

    def stage_extras(self, ids: Mapping[str, str], where: str = "true") -> None:
        """Keep the cells of every column that no reader asked for."""
        named = {
            name or f"column {index + 1}": f"c{index}"
            for index, name in enumerate(self.table.header)
            if index not in self._used
            and (name or index)  # R and pandas number the rows in a first column with no name.
        }
        if named:
            pairs = {"name": unnest(map(quote_text, named)), "value": unnest(named.values())}
            self.stage("extra_value", {**ids, **pairs}, f"value <> 'NA' AND {where}")


def unnest(values: Iterable[str]) -> str:
    """SQL that turns columns into rows. Several of these in one SELECT go in step."""
    return f"unnest([{', '.join(values)}])"
