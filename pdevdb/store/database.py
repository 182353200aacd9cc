"""One study's file: read-only until something writes, and then all or nothing."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING, Any, Self, TypeAlias, TypeVar, cast

import duckdb

from pdevdb import resources
from pdevdb.errors import PdevdbError
from pdevdb.store import freshness, migrate

if TYPE_CHECKING:
    import pandas as pd

# What features return: a command prints it, and the API turns it into a DataFrame.
Rows: TypeAlias = duckdb.DuckDBPyRelation
Columns: TypeAlias = "pd.DataFrame | Mapping[str, Any]"
T = TypeVar("T")

STORAGE: dict[str, Any] = {
    "storage_compatibility_version": "v1.0.0",  # DuckDB's default does not open in older clients, such as R's
    # Nearly all of a study is repeated ids. Trying every method on every column costs time and saves little.
    "force_compression": "dictionary",
    "disabled_compression_methods": "fsst,alp,alprd,rle,bitpacking",
}


class Database:
    """Use it in a `with` block. With `create`, a missing file is made, and is kept only if a write succeeds."""

    connection: duckdb.DuckDBPyConnection

    def __init__(self, path: Path, *, create: bool = False) -> None:
        self.path = path
        self._log = Path(f"{path}.wal")
        self._may_create = create
        self._is_new = False
        self._borrows_views = False
        self._writable = False
        self._in_transaction = False
        self._atomic: ExitStack | None = None
        self._digests: dict[str, str] = {}
        self._results: dict[str, freshness.Result] | None = None
        self._open_writes = 0  # blocks that may be changing any table
        self._shared: dict[object, tuple[dict[str, str], object]] = {}

    def __enter__(self) -> Self:
        if self._may_create and not self.path.exists():
            self._create_empty()
        if not self.path.is_file():
            raise self._no_study()
        self._connect(writable=self._is_new)
        try:
            self._ensure_format()
        except BaseException as error:
            self.__exit__(type(error), error, None)
            raise
        return self

    def __exit__(self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None) -> None:
        self.connection.close()
        if self._is_new:
            self.path.unlink(missing_ok=True)
            self._log.unlink(missing_ok=True)
        if isinstance(error, duckdb.CatalogException):
            raise PdevdbError(
                f"{self.path} has lost one of pdevdb's tables or views ({str(error).splitlines()[0]})",
                "Go back to a copy of the file, or load your files into a new one with --db.",
            ) from error
        if isinstance(error, duckdb.IOException | duckdb.TransactionException | duckdb.FatalException):
            raise PdevdbError(
                f"Could not read or write {self.path}: {str(error).splitlines()[0]}",
                "Check that the disk has room. What was saved earlier is intact.",
            ) from error

    @contextmanager
    def writing(self, *, only: Iterable[str] | None = None) -> Iterator[None]:
        """One transaction, which nested blocks join. Results whose inputs it changes are emptied with it.

        The first one reopens the file, which ends any Rows and temporary tables made before. A block that changes
        `only` some tables, or some of their rows, spares the others a new fingerprint.
        """
        changed = None if only is None else set(only)
        with self.atomic() as until_the_end:
            if not self._in_transaction:
                until_the_end.enter_context(self._transaction())
            self._open_writes += changed is None
            try:
                yield
            finally:
                self._open_writes -= changed is None
                for part in list(self._digests):
                    if changed is None or any(freshness.overlap(part, each) for each in changed):
                        del self._digests[part]

    @contextmanager
    def atomic(self) -> Iterator[ExitStack]:
        """Join the writes within the block, if there are any, into one transaction."""
        if self._atomic:
            yield self._atomic
            return
        with ExitStack() as self._atomic:
            try:
                yield self._atomic
            finally:
                self._atomic = None

    def fingerprints(self, parts: Iterable[str]) -> dict[str, str]:
        """A digest of the rows of each table, or part of one."""
        wanted = set(parts)
        known = {} if self._open_writes else self._digests
        known |= freshness.fingerprints(self.connection, wanted - known.keys())
        return {part: known[part] for part in wanted}

    def shared(self, make: Callable[["Database"], T], *, reads: Iterable[str]) -> T:
        """What `make` gives. The stages of one transaction share it, while the tables that it reads stay the same."""
        digests = self.fingerprints(reads)
        made_from, made = self._shared.pop(make, (None, None))
        if made_from != digests:
            made = make(self)
        self._shared[make] = digests, made
        return cast(T, made)

    def results(self) -> dict[str, freshness.Result]:
        """What the table `result` says of each stage that has run."""
        if self._writable or self._results is None:  # nobody can change a file that is open for reading
            self._results = freshness.stored_results(self.connection)
        return self._results

    def outdated(self) -> dict[str, list[str]]:
        """Stages whose tables changed after they ran: by another tool, or earlier in this transaction."""
        return freshness.outdated(self.results(), self.fingerprints)

    def retire_outdated(self) -> None:
        """Empty the outdated results, so that nothing and nobody can take them for current."""
        if outdated := self.outdated():
            outputs = [part for parts in outdated.values() for part in parts]
            with self.writing(only=outputs):
                freshness.clear(self.connection, outputs)
                self.execute("UPDATE result SET stale = true WHERE list_contains(?, stage)", list(outdated))

    def sql(self, query: str, *parameters: object) -> Rows:
        return self.connection.sql(query, params=parameters or None)

    def execute(self, query: str, *parameters: object) -> duckdb.DuckDBPyConnection:
        return self.connection.execute(query, parameters or None)

    def value(self, query: str, *parameters: object) -> Any:
        """The first cell of the answer, or None if it has no rows."""
        rows = self.execute(query, *parameters).fetchall()
        return rows[0][0] if rows else None

    def records(self, query: str, *parameters: object) -> list[dict[str, Any]]:
        cursor = self.execute(query, *parameters)
        names = [column[0] for column in cursor.description]
        return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]

    def arrays(self, query: str, *parameters: object) -> dict[str, Any]:
        """The answer as one numpy array per column. In a column of floats, NULL becomes NaN."""
        columns: dict[str, Any] = self.execute(query, *parameters).fetchnumpy()
        return {
            name: array.filled(float("nan")) if hasattr(array, "filled") and array.dtype.kind == "f" else array
            for name, array in columns.items()
        }

    def rows(self, columns: Columns) -> Rows:
        """Rows from a DataFrame, or from lists and arrays by column name. NaN becomes NULL."""
        with self.registered("given_rows", columns):
            return self.sql("FROM given_rows").materialize()

    def insert(self, table: str, columns: Columns) -> None:
        with self.registered("inserted", columns):
            self.execute(f"INSERT INTO {table} BY NAME FROM inserted")

    @contextmanager
    def registered(self, name: str, columns: Columns) -> Iterator[None]:
        """Let SQL read Python's columns under `name`."""
        import numpy as np

        if isinstance(columns, Mapping):  # DuckDB reads arrays without importing pandas, which takes half a second
            columns = {
                key: values if isinstance(values, np.ndarray) else np.fromiter(values, object)
                for key, values in columns.items()
            }
        self.connection.register(name, columns)
        yield
        self.connection.unregister(name)

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        if not self._writable:
            self.connection.close()
            try:
                self._connect(writable=True)
            except PdevdbError:
                self._connect(writable=False)
                raise
        self.connection.begin()
        self._in_transaction = True
        try:
            yield
            self.retire_outdated()
            self.connection.commit()
            self._is_new = False
        except BaseException:
            self._digests = {}
            with suppress(duckdb.Error):  # a failed commit has already rolled back
                self.connection.rollback()
            raise
        finally:
            self._in_transaction, self._shared = False, {}

    def _create_empty(self) -> None:
        import gzip

        from pdevdb.files import new_file

        try:
            with new_file(self.path) as scratch:
                scratch.write_bytes(gzip.decompress(resources.EMPTY_STUDY.read_bytes()))
                self._log.unlink(missing_ok=True)  # a deleted study's, which DuckDB would replay into this one
        except OSError as error:
            raise self._cannot_open(error) from None
        self._is_new = True

    def _connect(self, *, writable: bool) -> None:
        # The prefix stops DuckDB from taking a path such as ratings.csv for a file to query.
        target = f"duckdb:{self.path.absolute()}"
        try:
            self.connection = duckdb.connect(target, read_only=not writable, config=STORAGE if writable else {})
        except duckdb.Error as error:
            raise self._cannot_open(error) from None
        self.connection.execute("SET enable_progress_bar = false; SET python_enable_replacements = false")
        self._writable, self._digests, self._results = writable, {}, None
        self._lend_views()

    def _lend_views(self) -> None:
        if self._borrows_views:
            from pdevdb.store.ddl import lend_views

            lend_views(self.connection)

    def _ensure_format(self) -> None:
        version, checksum = migrate.stored_format(self.connection, self.path)
        if (version, checksum) == migrate.current_format():
            return
        if not version and not self._may_create:
            raise self._no_study()
        is_new = self._is_new
        try:
            with self.writing():
                migrate.upgrade(self.connection, version)
        except PdevdbError as error:
            if self._writable:
                raise
            if version < migrate.latest_version():
                remedy = "An earlier pdevdb made it, so it must be written to once. A copy of it will do."
                raise PdevdbError(error.cause, remedy) from None
            self._borrows_views = True
            self._lend_views()
        self._is_new = is_new  # the bare schema is no reason to keep a file

    def _no_study(self) -> PdevdbError:
        return PdevdbError(
            f"There is no study in {self.path}",
            "Load one with `pdevdb analyze FILES`, or name another file with --db (the demo's is demo.duckdb).",
        )

    def _cannot_open(self, error: Exception) -> PdevdbError:
        message = " ".join(str(error).split())
        held = ("Could not set lock", "used by another process", "already open in", "different configuration")
        if any(phrase in message for phrase in held):
            return PdevdbError(f"Another program has {self.path} open", "Close it there, then try again.")
        if "not a valid DuckDB database" in message:
            return PdevdbError(f"{self.path} is not a DuckDB file", "Give --db the study's file, or a new name.")
        return PdevdbError(f"Cannot open {self.path}: {message}", "Check the path, its permissions and the free space.")
