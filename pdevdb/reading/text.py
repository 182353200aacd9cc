"""Text files as lines, in the encoding that the user names."""

import codecs
import gzip
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from pdevdb.common.errors import PdevdbError
from pdevdb.reading.faults import unreadable
from pdevdb.reading.limits import MAX_FILE_BYTES, MAX_LINE, MAX_WHOLE_FILE_BYTES


def check_encoding(name: str | None) -> None:
    try:
        "".encode(name or "utf-8")
    except LookupError:
        raise PdevdbError(f"There is no encoding called {name!r}", "Try cp1252, cp1250, latin-1 or utf-16.") from None


def is_utf8(encoding: str | None) -> bool:
    return codecs.lookup(encoding or "utf-8").name in ("utf-8", "utf-8-sig")


def is_gzipped(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


def plain_path(path: Path) -> Path:
    """Return the path that a gzipped file would have unpacked, which tells its type. Any other is left as it is."""
    return path.with_suffix("") if is_gzipped(path) else path


def is_larger(path: Path, n_bytes: int) -> bool:
    """Tell whether a file has more bytes than that, once unpacked. A broken gzip file is a fault."""
    if path.stat().st_size > n_bytes:
        return True
    if not is_gzipped(path):
        return False
    size = 0
    with _faults_of_gzip(path), gzip.open(path) as file:
        for block in iter(partial(file.read, 1 << 20), b""):
            size += len(block)
            if size > n_bytes:
                return True
    return False


def check_size(path: Path) -> None:
    if is_larger(path, MAX_FILE_BYTES):
        cause = f"the file holds more than {MAX_FILE_BYTES // 10**9} GB"
        raise unreadable(str(path), cause, "Split it into batches.")


@contextmanager
def _faults_of_gzip(path: Path) -> Iterator[None]:
    try:
        yield
    except (gzip.BadGzipFile, EOFError, zlib.error):
        remedy = "Copy or download it again. If a browser has unpacked it, take .gz off its name."
        raise unreadable(str(path), "this is not a whole gzip file", remedy) from None


def text_lines(path: Path, encoding: str | None, *, keep_ends: bool = False) -> Iterator[str]:
    """Yield the lines of a text file, which may be gzipped, each without its end."""
    codec = "utf-8-sig" if is_utf8(encoding) else encoding
    opener = gzip.open if is_gzipped(path) else open
    number = 0
    try:
        with _faults_of_gzip(path), opener(path, "rt", encoding=codec, newline="" if keep_ends else None) as file:
            for number, line in enumerate(iter(partial(file.readline, MAX_LINE + 1), ""), 1):
                if len(line) > MAX_LINE:
                    cause = f"the line has more than {MAX_LINE:,} characters"
                    raise unreadable(str(path), cause, "Check that this is the right file.", number)
                yield line if keep_ends else line.removesuffix("\n")
    except UnicodeError as error:
        before = error.object[: error.start] if isinstance(error, UnicodeDecodeError) else b""
        raise unreadable(
            str(path),
            f"this is not {encoding or 'UTF-8'} text",
            "Save it as CSV UTF-8, or name its encoding: --encoding cp1252 for Excel's plain CSV, "
            "--encoding utf-16 for its Unicode text.",
            number + 1 + before.count(b"\n"),
        ) from None


def whole_file(path: Path, encoding: str | None) -> list[str]:
    if is_larger(path, MAX_WHOLE_FILE_BYTES):
        cause = f"a file of this kind may have up to {MAX_WHOLE_FILE_BYTES // 10**6} MB"
        raise unreadable(str(path), cause, "Split it, or check that it is the right file.")
    return list(text_lines(path, encoding))
