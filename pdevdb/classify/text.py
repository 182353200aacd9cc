"""Running text, streamed paragraph by paragraph."""

from collections.abc import Iterator
from pathlib import Path

from pdevdb.reading.faults import unreadable
from pdevdb.reading.text import text_lines
from pdevdb.text.parser import MAX_CHARACTERS


def paragraphs(path: Path, encoding: str | None) -> Iterator[tuple[int, str]]:
    """Yield the numbered lines that are not blank. Each is short enough to parse."""
    for number, line in enumerate(text_lines(path, encoding), 1):
        if len(line) > MAX_CHARACTERS:
            cause = f"it is longer than {MAX_CHARACTERS:,} characters"
            raise unreadable(str(path), cause, "Put each paragraph or sentence on a line of its own.", number)
        if line.strip():
            yield number, line
