"""Running text, streamed sentence by sentence."""

import gzip
import re
import zlib
from collections.abc import Iterator
from pathlib import Path

from pdevdb.errors import PdevdbError
from pdevdb.loading.delimited import is_utf8

MAX_LINE = 100_000
# After a stop, and before a capital. A short capitalised word before the stop is more likely Mr. or J.
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\b[A-Z]\.)(?<!\b[A-Z][a-z]\.)(?<!\bMrs\.)\s+(?=[\"“‘]?[A-ZÀ-Þ])")  # noqa: RUF001


def is_conllu(path: Path) -> bool:
    return path.suffix.lower() in (".conllu", ".conll")


def codec(encoding: str | None) -> str:
    try:
        "".encode(encoding or "utf-8")
    except LookupError:
        raise PdevdbError(f"There is no encoding {encoding!r}", "Give one such as cp1252 or utf-16.") from None
    return encoding if encoding and not is_utf8(encoding) else "utf-8-sig"


def text_lines(path: Path, encoding: str | None) -> Iterator[tuple[int, str]]:
    """The numbered lines that are not blank, from a text file that may be gzipped."""
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(path, "rt", encoding=codec(encoding)) as file:
            for number, line in enumerate(iter(lambda: file.readline(MAX_LINE + 1), ""), 1):
                if len(line) > MAX_LINE:
                    raise PdevdbError(
                        f"{path}, line {number}: it is longer than {MAX_LINE:,} characters",
                        "Put each paragraph or sentence on a line of its own.",
                    )
                if line.strip():
                    yield number, line.rstrip("\n")
    except UnicodeError:
        raise PdevdbError(
            f"{path} is not {encoding or 'UTF-8'} text", "Save it as UTF-8, or give --encoding."
        ) from None
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise PdevdbError(f"{path} is not a whole gzip file", "Copy or download it again.") from None


def sentences(line: str) -> list[str]:
    return _SENTENCE_END.split(line)
