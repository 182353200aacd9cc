"""Create and open a study's file, and say in plain words why that failed."""

import os
from pathlib import Path
from typing import Any

import duckdb

from pdevdb.common.errors import PdevdbError
from pdevdb.store.ddl import DETAIL

_STORAGE: dict[str, Any] = {
    "storage_compatibility_version": "v1.0.0",  # DuckDB's default does not open in older clients, such as R's
    # A migration must get past a view of the user's that no longer binds.
    "default_transaction_invalidation_policy": "SYNTACTIC_ERRORS_DO_NOT_INVALIDATE",
}
# To replay a log that creates tables, DuckDB would try to download functions that it has built in.
_REPLAYING: dict[str, Any] = {"autoinstall_known_extensions": False}
_SETTINGS = "SET enable_progress_bar = false; SET python_enable_replacements = false"
_WRITING = """
    -- A commit goes straight into the file, so a crash leaves no log for another client to replay.
    SET checkpoint_threshold = '0B';
    SET auto_checkpoint_skip_wal_threshold = 0;
    -- Nearly all of a study is repeated ids, and trying FSST on them takes a quarter of the time of writing.
    -- DuckDB ignores this among the options of `connect`.
    SET disabled_compression_methods = 'fsst';
"""
_HELD = (
    "Could not set lock",
    "used by another process",
    "already open in",
    "already attached",
    "different configuration",
)


class FileHeldError(PdevdbError):
    """Another program has the file open, so the same call may succeed later."""


def connect(path: Path, *, writable: bool) -> duckdb.DuckDBPyConnection:
    if path.name.partition(".")[0].lower() == DETAIL:  # DuckDB names a database after its file
        raise PdevdbError(f"A study cannot be called {path.name}, as its schema `{DETAIL}` is", "Rename the file.")
    # The prefix stops DuckDB from taking a path such as ratings.csv for a file to query.
    target = f"duckdb:{path.absolute()}"
    config = _STORAGE if writable else {}
    if log_of(path).exists():
        config = config | _REPLAYING
    try:
        connection = duckdb.connect(target, read_only=not writable, config=config)
    except duckdb.Error as error:
        raise _cannot_open(path, error) from None
    connection.execute(_SETTINGS)
    if writable:
        connection.execute(_WRITING)
    return connection


def log_of(path: Path) -> Path:
    """Return where DuckDB keeps changes that are not yet in the file."""
    return Path(f"{path}.wal")


def create_bare_file(path: Path) -> None:
    """Make a DuckDB file with nothing in it, in one step. A file that another program has just made is left alone."""
    scratch = path.with_name(f".{os.getpid()}.{path.name}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        duckdb.connect(f"duckdb:{scratch.absolute()}", config=_STORAGE).close()
        if not path.exists():
            log_of(path).unlink(missing_ok=True)  # a deleted study's, which DuckDB would replay into this one
            _put_in_place(scratch, path)
    except (OSError, duckdb.Error) as error:
        raise _cannot_open(path, error) from None
    finally:
        if scratch.is_file():
            scratch.unlink()


def _put_in_place(scratch: Path, path: Path) -> None:
    try:
        path.hardlink_to(scratch)  # unlike a rename, this never replaces a file
    except FileExistsError:
        pass
    except OSError:  # memory sticks and some network drives have no links
        scratch.rename(path)


def _cannot_open(path: Path, error: Exception) -> PdevdbError:
    message = " ".join(str(error).split())
    if any(phrase in message for phrase in _HELD):
        return FileHeldError(f"Another program has {path} open", "Close it there, then try again.")
    if "not a valid DuckDB database" in message:
        return PdevdbError(f"{path} is not a DuckDB file", "Give --db the study's file, or a new name.")
    return PdevdbError(f"Cannot open {path}: {message}", "Check the path, its permissions and the free space.")
