"""One study's file: read-only until something writes, and then all or nothing."""

import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from types import TracebackType
from typing import Self, TypeVar, cast

import duckdb

from pdevdb.common.errors import PdevdbError
from pdevdb.store import freshness, migrate, opening
from pdevdb.store.digests import Digests
from pdevdb.store.queries import Queries

T = TypeVar("T")


class Database(Queries):
    """Use it in a `with` block. With `create`, a missing file is made, and is kept only if a write succeeds."""

    digests: Digests

    def __init__(self, path: Path, *, create: bool = False) -> None:
        self.path = path
        self.notes: list[str] = []  # What opening the file had to tell the user.
        self._file = path  # The file that is open: the study's, or a copy of an old one that cannot be written.
        self._why_copied: PdevdbError | None = None
        self._cleanup = ExitStack()
        self._may_create = create
        self._is_new = False
        self._writable = False
        self._in_transaction = False
        self._atomic: ExitStack | None = None
        self._results: dict[str, freshness.Result] | None = None
        self._open_writes = 0  # blocks that may be changing any table
        self._open_computations = 0
        self._shared: dict[object, tuple[dict[str, str], object]] = {}

    def __enter__(self) -> Self:
        is_missing = self._may_create and not self.path.exists()
        if is_missing:
            opening.create_bare_file(self.path)
        if not self.path.is_file():
            raise self._no_study()
        self._connect(writable=is_missing)
        try:
            self._ensure_format(was_missing=is_missing)
        except BaseException as error:
            self.__exit__(type(error), error, None)
            raise
        return self

    def __exit__(self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None) -> None:
        if self._is_new:
            self._close_and_delete()
        else:
            self.connection.close()
        self._cleanup.close()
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
        """Run the block as one transaction, which nested blocks join. Results that it outdates are removed with it.

        The first one reopens the file, which ends any Rows and temporary tables made before. A block that changes
        `only` some tables, or some of their rows, spares the others a new digest.
        """
        if self._why_copied and not self._open_computations:
            raise self._why_copied
        changed = None if only is None else list(only)
        with self.atomic() as until_the_end:
            if not self._in_transaction:
                until_the_end.enter_context(self._transaction())
            self._open_writes += changed is None
            try:
                yield
            finally:
                self._open_writes -= changed is None
                self.digests.forget(changed)
                self._results = None

    @contextmanager
    def computing(self, *, only: Iterable[str]) -> Iterator[None]:
        """Like `writing`, for results and caches. They can be made again, so a copy of the file may take them."""
        self._open_computations += 1
        try:
            with self.writing(only=only):
                yield
        finally:
            self._open_computations -= 1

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
        """Return a digest of the rows of each table, or part of one."""
        if self._open_writes:
            self.digests.forget()
        return self.digests.totals(parts)

    def shared(self, make: Callable[["Database"], T], *, reads: Iterable[str]) -> T:
        """Return what `make` gives. The stages of one transaction share it, while its tables stay the same."""
        digests = self.fingerprints(reads)
        made_from, made = self._shared.pop(make, (None, None))
        if made_from != digests:
            made = make(self)
        self._shared[make] = digests, made
        return cast(T, made)

    def results(self) -> dict[str, freshness.Result]:
        """Return what the table `result` says of each stage that has run."""
        if self._results is None or self._open_writes:
            self._results = freshness.stored_results(self.connection)
        return self._results

    def outdated(self) -> set[str]:
        """Return the stages whose tables changed after they ran: by another tool, or earlier in this transaction."""
        return freshness.with_dependants(self._changed_results(), self.results().values())

    def retire_outdated(self) -> None:
        """Remove the outdated rows of results, so that nothing and nobody can take them for current."""
        changed = self._changed_results()
        with self.atomic():
            while changed:  # Removing one result's rows can outdate another.
                with self.computing(only=[part for result in changed for part in result.outputs]):
                    for result in changed:
                        freshness.retire(self.connection, self.digests, result)
                changed = self._changed_results()

    def _changed_results(self) -> list[freshness.Result]:
        if self._open_writes:
            self.digests.forget()
        return freshness.changed_results(self.connection, self.digests, self.results().values())

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        self._make_writable()
        self.connection.begin()
        self._in_transaction = True
        try:
            yield
            self.retire_outdated()
            self.digests.save()
            self.connection.commit()
        except BaseException:
            self.digests = Digests(self.connection)
            self._results = None
            with suppress(duckdb.Error):  # a failed commit has already rolled back
                self.connection.rollback()
            raise
        finally:
            self._in_transaction = False
            self._shared = {}
        self._save_or_take_back()
        self._is_new = False

    def _save_or_take_back(self) -> None:
        """Make sure that the last commit is in the file and not in DuckDB's log, so that a copy of it is whole."""
        try:
            self.connection.execute("CHECKPOINT")
        except duckdb.Error:
            # The log holds this commit and no other, so without it the file is as it was.
            opening.log_of(self._file).unlink(missing_ok=True)
            raise
        if not self._file.exists():
            raise PdevdbError(f"{self.path} was deleted while this command ran", "Run the command again.")

    def _make_writable(self) -> None:
        if self._writable:
            return
        self.connection.close()
        try:
            self._connect(writable=True)
        except PdevdbError:
            self._connect(writable=False)
            raise

    def _connect(self, *, writable: bool) -> None:
        self.connection = opening.connect(self._file, writable=writable)
        self.digests = Digests(self.connection)
        self._writable = writable
        self._results = None
        if writable:  # A program that was killed may have left commits in the log.
            self.connection.execute("CHECKPOINT")

    def _ensure_format(self, *, was_missing: bool) -> None:
        version, checksum = migrate.stored_format(self.connection, self.path)
        if (version, checksum) == migrate.current_format():
            if self._may_create and opening.log_of(self.path).exists():
                self._make_writable()  # A load that finds nothing new must still leave the file whole.
            return
        if not version and not self._may_create:
            raise self._no_study()
        try:
            self._make_writable()
        except PdevdbError as error:
            if not version:
                raise
            self._open_copy(error)
        version, _ = migrate.stored_format(self.connection, self.path)  # as it is now that we hold the file
        self._is_new = was_missing and not version
        self.connection.begin()
        self.notes += migrate.upgrade(self.connection, version)
        self.connection.commit()
        if not self._is_new:  # The bare schema is no reason to keep a file.
            self._save_or_take_back()

    def _open_copy(self, reason: PdevdbError) -> None:
        """Go on with a temporary copy, which can be migrated although the file cannot."""
        from tempfile import TemporaryDirectory

        folder = Path(self._cleanup.enter_context(TemporaryDirectory()))
        self.connection.close()
        self._file = folder / self.path.name
        shutil.copyfile(self.path, self._file)
        if opening.log_of(self.path).exists():
            shutil.copyfile(opening.log_of(self.path), opening.log_of(self._file))
        self._connect(writable=True)
        self._why_copied = reason
        self.notes.append(f"An earlier pdevdb made {self.path}, and it cannot be written now, so no result is saved.")

    def _close_and_delete(self) -> None:
        """Delete the file before letting go of it, so that no other program's write can be lost with it."""
        files = [self.path, opening.log_of(self.path)]
        try:
            for file in files:
                file.unlink(missing_ok=True)
        except PermissionError:  # Windows deletes no open file, which protects another program's as well.
            self.connection.close()
            for file in files:
                file.unlink(missing_ok=True)
        self.connection.close()

    def _no_study(self) -> PdevdbError:
        return PdevdbError(
            f"There is no study in {self.path}",
            "Load one with `pdevdb analyze FILES`, or name another file with --db (the demo's is demo.duckdb).",
        )
