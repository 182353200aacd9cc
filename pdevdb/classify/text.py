"""Running text, streamed sentence by sentence."""

import re
from collections.abc import Iterator
from pathlib import Path

from pdevdb.reading.faults import unreadable
from pdevdb.reading.text import text_lines
from pdevdb.text.parser import MAX_CHARACTERS

# After a stop, and before a capital. A short capitalised word before the stop is more likely Mr. or J.
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\b[A-Z]\.)(?<!\b[A-Z][a-z]\.)(?<!\bMrs\.)\s+(?=[\"“‘]?[A-ZÀ-Þ])")  # noqa: RUF001


def is_conllu(path: Path) -> bool:
    return path.suffix.lower() in (".conllu", ".conll")


def paragraphs(path: Path, encoding: str | None) -> Iterator[tuple[int, str]]:
    """The numbered lines that are not blank. Each is short enough to parse."""
    for number, line in enumerate(text_lines(path, encoding), 1):
        if len(line) > MAX_CHARACTERS:
            cause = f"it is longer than {MAX_CHARACTERS:,} characters"
            raise unreadable(str(path), cause, "Put each paragraph or sentence on a line of its own.", number)
        if line.strip():
            yield number, line


def sentences(line: str) -> list[str]:
    return _SENTENCE_END.split(line)
