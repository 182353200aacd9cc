"""Writing files without harming one that is already there."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pdevdb.common.errors import PdevdbError


@contextmanager
def new_file(path: Path, *, overwrite: bool = False) -> Iterator[Path]:
    """Yield a scratch path that becomes `path` only if the block ends well."""
    if path.is_dir():
        raise PdevdbError(f"{path} is a folder", "Give the name of a file.")
    if path.exists() and not overwrite:
        raise PdevdbError(f"{path} already exists", "Choose another name, or add --overwrite to replace it.")
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{os.getpid()}.{path.name}")
    try:
        yield scratch
        scratch.replace(path)
    except OSError as error:
        if error.filename and Path(error.filename) == scratch:  # a name that the user has never seen
            error.filename = path
        raise
    finally:
        scratch.unlink(missing_ok=True)
