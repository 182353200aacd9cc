"""The rows that one load has read, staged in temporary tables, and the faults found in them."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from pdevdb.reading.faults import Fault, LoadError, shown
from pdevdb.reading.limits import MAX_LISTED
from pdevdb.reading.options import LoadOptions, Scale, given_scale, language_code, scale_text, stored_scale
from pdevdb.reading.outcome import Outcome
from pdevdb.reading.sources import Source
from pdevdb.store import Database, quote_name
from pdevdb.store.ddl import bare_name

RowFault = tuple[int, int, str | None, str, str]  # Origin, line, column, cause and remedy.

_LARGE = 100_000
_MADE_UP = re.compile(r"(?<!\bno )(?<!\bnot )made-up", re.IGNORECASE)


@dataclass
class Origin:
    """A file or worksheet. Staged rows name it by its number, in their column `origin`."""

    name: str
    source: Source | None
    # Rows read in bulk are only counted. Finding their lines takes another pass, which a clean file is spared.
    lines_of: Callable[[Iterable[int]], dict[int, int]] = lambda ordinals: {}


@dataclass(frozen=True)
class Shown:
    """What a sheet says about the judgments of one lemma: their round, and the wording that the annotator saw."""

    round: str | None = None
    # The definition and implicature under each of the sheet's pattern ids; None for a part that it does not give.
    wording: Mapping[str, tuple[str | None, str | None]] = field(default_factory=dict)
    version: int | None = None  # The entry's version, if the sheet states it.
    is_partial: bool = False  # Whether it asked only for what edits had made necessary.


class Batch:
    def __init__(self, db: Database, options: LoadOptions) -> None:
        self.db = db
        self.options = options
        self.outcome = Outcome()
        self.origins = [Origin("", None)]  # The first stands for the study itself.
        self.staged: set[str] = set()
        self.may_repeat: set[str] = set()
        self.extra_columns: dict[str, None] = {}  # The names, in their order.
        self.made_up = False
        self.language: str | None = language_code(options.language) if options.language else None
        self.given_scale = given_scale(options.scale)
        self.scale = self.given_scale
        self.shown: dict[tuple[int, str], Shown] = {}  # By origin and lemma. A reader that knows fills it in.
        self.shared: dict[str, Any] = {}  # What one file's reader leaves for that of another.
        self._scale_from = "--scale"
        self._sizes: dict[str, int] = {}  # Of the temporary tables, in rows.
        self._numbers = count()
        self._n_alike: Counter[tuple[str | None, str]] = Counter()

    def add_origin(self, name: str, source: Source, titles: Iterable[str] = ()) -> int:
        self.made_up |= any(map(_MADE_UP.search, titles))
        self.origins.append(Origin(name, source))
        return len(self.origins) - 1

    def temporary(self, query: str, name: str | None = None) -> str:
        """Store a query's rows until the load ends, and give the table's name."""
        name = name or f"loading_{next(self._numbers)}"
        self._sizes[name] = self.db.value(f"CREATE TEMP TABLE {name} AS {query}")
        return name

    def size(self, name: str) -> int:
        """Return the number of rows that a temporary table was given."""
        return self._sizes[name]

    def has_temporary(self, name: str) -> bool:
        return name in self._sizes

    def drop(self, *names: str) -> None:
        """Drop the temporary tables named, or all."""
        for name in names or list(self._sizes):
            if self._sizes.pop(name) > _LARGE:
                # A dropped table keeps its memory until the transaction ends, but a dropped column does not.
                columns = map(quote_name, self.db.sql(f"FROM {name}").columns)
                self.db.execute(f"ALTER TABLE {name} ADD COLUMN emptied BOOLEAN")
                self.db.execute(";".join(f"ALTER TABLE {name} DROP COLUMN {column}" for column in columns))
            self.db.execute(f"DROP TABLE {name}")

    def stage(self, table: str, query: str, *parameters: object, is_distinct: bool = False) -> None:
        """Add rows to `new_<table>`, by name. They have origin, line, and the table's columns or some of them.

        `is_distinct` promises that no key repeats among them, which spares the merge a pass.
        """
        staged = staged_name(table)
        if table in self.staged or not is_distinct:
            self.may_repeat.add(table)
        if table not in self.staged:
            self.staged.add(table)
            self.temporary(f"SELECT 0 AS origin, 0 AS line, * FROM {table} LIMIT 0", name=staged)
        self._sizes[staged] += self.db.value(f"INSERT INTO {staged} BY NAME {query}", *parameters)

    def stage_rows(self, table: str, origin: int, columns: str, rows: Sequence[Sequence[object]]) -> None:
        """Stage rows made in Python, each of which starts with its line."""
        if rows:
            with self.db.registered("given", by_column(f"line {columns}", rows)):
                self.stage(table, f"SELECT {origin} AS origin, * FROM given")

    def stored_and_staged(self, table: str) -> list[str]:
        """The tables that hold such rows so far."""
        return [table, staged_name(table)] if table in self.staged else [table]

    def note(self, sentence: str) -> None:
        self.outcome.notes.append(sentence)

    def report(self, fault: Fault, source: Source | None) -> None:
        """Add a fault. Past the limit, those like it are only counted."""
        if source:
            source.n_faults += 1
        self._n_alike[fault.file, fault.remedy] += 1
        if self._n_alike[fault.file, fault.remedy] <= MAX_LISTED:
            self.outcome.faults.append(fault)

    @contextmanager
    def reporting(self, source: Source) -> Iterator[None]:
        """Take the faults of a file whose reading has to stop, and go on with the other files."""
        try:
            yield
        except LoadError as error:
            for fault in error.faults:
                self.report(fault, source)

    def fault(self, origin: int, line: int | None, column: str | None, cause: str, remedy: str) -> None:
        file = self.origins[origin]
        self.report(Fault(file.name or None, line or None, column, cause, remedy), file.source)

    def report_rows(self, rows: Sequence[RowFault]) -> None:
        places = self.places((origin, line) for origin, line, *_ in rows)
        for origin, line, column, cause, remedy in rows:
            self.fault(origin, places[origin, line], column, cause, remedy)

    def places(self, rows: Iterable[tuple[int, int]]) -> dict[tuple[int, int], int]:
        """The line in its file of each staged row."""
        wanted = defaultdict(set)
        for origin, line in rows:
            wanted[origin].add(line)
        found = {origin: self.origins[origin].lines_of(lines) for origin, lines in wanted.items()}
        return {(origin, line): found[origin].get(line, line) for origin, lines in wanted.items() for line in lines}

    def refuse(self, query: str, column: str | None, cause: str, remedy: str) -> bool:
        """Report each row of a query, which gives origin, line and the values for the {} in `cause`."""
        rows = self.listed(query)
        self.report_rows([(o, line, column, cause.format(*map(shown, values)), remedy) for o, line, *values in rows])
        self.count_rest(query, len(rows), remedy)
        return bool(rows)

    def listed(self, query: str) -> list[tuple[Any, ...]]:
        return self.db.execute(f"FROM ({query}) ORDER BY 1, 2 LIMIT {MAX_LISTED}").fetchall()

    def count_rest(self, query: str, n_listed: int, remedy: str) -> None:
        """Count the faulty rows that `listed` left off."""
        if n_listed == MAX_LISTED:
            rest = f"SELECT #1, count(*) FROM (FROM ({query}) ORDER BY 1, 2 OFFSET {MAX_LISTED}) GROUP BY 1"
            for number, n_rows in self.db.execute(rest).fetchall():
                origin = self.origins[number]
                if origin.source:
                    origin.source.n_faults += n_rows
                self._n_alike[origin.name, remedy] += n_rows

    @property
    def n_faults(self) -> int:
        return self._n_alike.total()

    def all_faults(self) -> list[Fault]:
        """In the order of files and lines, and then the counts of those that are not listed."""
        faults = sorted(self.outcome.faults, key=lambda fault: (fault.file or "", fault.line or 0))
        rest = self._n_alike - Counter((fault.file, fault.remedy) for fault in self.outcome.faults)
        return faults + [
            Fault(file, None, None, f"{n:,} more like those", remedy) for (file, remedy), n in rest.items()
        ]

    def declare_scale(self, origin: int, scale: Scale) -> bool:
        """Take the scale that a file states, unless it is not the study's."""
        stored = stored_scale(self.db)
        if self.scale and scale != self.scale:
            other, remedy = f"{self._scale_from} says {scale_text(self.scale)}", "Load it into another study with --db."
        elif stored and scale != stored and not (scale == self.given_scale and self.options.replace):
            other = f"the study's is {scale_text(stored)}"
            remedy = "Load it into another study with --db, or correct the study's with --scale and --replace."
        else:
            self._scale_from = self._scale_from if self.scale else self.origins[origin].name
            self.scale = scale
            return True
        self.fault(
            origin, None, None, f"its scale is {scale_text(scale)}, but {other}", f"A study has one scale. {remedy}"
        )
        return False


def staged_name(table: str) -> str:
    """Return the name of the temporary table with a table's staged rows. It has no schema: new_kept_apart."""
    return f"new_{bare_name(table)}"


def by_column(names: str, rows: Sequence[Sequence[object]]) -> dict[str, Sequence[object]]:
    # zip(*rows) would make an iterator for each row.
    return {name: [row[place] for row in rows] for place, name in enumerate(names.split())}
