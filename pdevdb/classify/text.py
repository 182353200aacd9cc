"""Running text, streamed sentence by sentence."""

import gzip
import re
from collections.abc import Iterator
from pathlib import Path

from pdevdb.errors import PdevdbError

MAX_LINE = 100_000
# After a stop, and before a capital. A short capitalised word before the stop is more likely Mr. or J.
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\b[A-Z]\.)(?<!\b[A-Z][a-z]\.)(?<!\bMrs\.)\s+(?=[\"“‘]?[A-ZÀ-Þ])")  # noqa: RUF001


def is_conllu(path: Path) -> bool:
    return path.suffix.lower() in (".conllu", ".conll")


def text_lines(path: Path, encoding: str) -> Iterator[tuple[int, str]]:
    """The numbered lines that are not blank, from a text file that may be gzipped."""
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(path, "rt", encoding=encoding) as file:
            for number, line in enumerate(iter(lambda: file.readline(MAX_LINE + 1), ""), 1):
                if len(line) > MAX_LINE:
                    raise PdevdbError(
                        f"{path}, line {number}: it is longer than {MAX_LINE:,} characters",
                        "Put each paragraph or sentence on a line of its own.",
                    )
                if line.strip():
                    yield number, line.strip()
    except UnicodeError:
        raise PdevdbError(f"{path} is not {encoding} text", "Save it as UTF-8, or give --encoding.") from None
    except (gzip.BadGzipFile, EOFError):
        raise PdevdbError(f"{path} is not a whole gzip file", "Copy or download it again.") from None


def sentences(line: str) -> list[str]:
    return _SENTENCE_END.split(line)
