"""Search running text for a few words at the speed of grep: whole blocks as arrays, and only the hits as text."""

import codecs
import gzip
import re
import zlib
from collections.abc import Collection, Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from pdevdb.reading.faults import LoadError, unreadable
from pdevdb.reading.text import is_utf8, text_lines

# A line's number, and the text before and from a place where one of the words may start.
Place = tuple[int, str, str]

REACH = 800  # bytes on each side

_BLOCK = 1 << 17  # Small enough for the arrays to stay in the processor's cache.
_STEM = 4  # bytes
_CASE_BIT = 0x20
_BLANK_LINE = re.compile(rb"\n\s*\n")
_HAS_STOP = re.compile(rb"[.!?]")
_ENDS_IN_STOP = re.compile(rb"[.!?]\W*$")


def places(path: Path, encoding: str | None, words: Collection[str]) -> Iterator[Place]:
    """Yield every place where one of the words starts, in any letter case, and some where only its stem does."""
    stems = _stems(words)
    blocks = _blocks(path, encoding)
    first = next(blocks, b"").removeprefix(codecs.BOM_UTF8)
    if b"\n" not in first:  # Old Macs ended lines with a carriage return alone.
        first = first.replace(b"\r", b"\n")
        blocks = (block.replace(b"\r", b"\n") for block in blocks)
    _check_is_text(path, first)
    is_wrapped = _is_wrapped(first)
    padding = b"\n" * REACH
    tail = padding
    first_line = 1 - REACH  # the number of the line in which `text` starts
    for block in chain([first], blocks, [padding]):
        text = tail + block
        searched_to = max(len(text) - REACH, REACH)
        codes = np.frombuffer(text, np.uint8)
        starts = _stem_starts(codes, stems, searched_to)
        breaks = np.flatnonzero(codes == ord("\n"))
        lines = first_line + np.searchsorted(breaks, starts)
        for start, line in zip(starts.tolist(), lines.tolist(), strict=True):
            before, after = _context(text, start, is_wrapped)
            try:
                yield line, before.decode(), after.decode()
            except UnicodeDecodeError:
                raise _not_utf8(path, line) from None
        tail = text[searched_to - REACH :]
        first_line += int(np.searchsorted(breaks, searched_to - REACH))


def _stems(words: Collection[str]) -> list[bytes]:
    """Return the fewest short beginnings that all the words have, with the bit of an ASCII letter's case set."""
    spellings = {spelling for word in words for spelling in (word, word.capitalize(), word.upper())}
    stems = {bytes(code | _CASE_BIT for code in spelling.encode()[:_STEM]) for spelling in spellings}
    return sorted(stem for stem in stems if not any(stem.startswith(other) for other in stems - {stem}))


def _stem_starts(codes: NDArray[np.uint8], stems: list[bytes], end: int) -> NDArray[np.intp]:
    """Return the offsets, from REACH to `end`, where a stem stands after something other than an ASCII letter."""
    folded = codes | _CASE_BIT
    has_stem = np.zeros(end - REACH, bool)
    for stem in stems:
        has_this = folded[REACH:end] == stem[0]
        for offset in range(1, len(stem)):
            has_this &= folded[REACH + offset : end + offset] == stem[offset]
        has_stem |= has_this
    starts = np.flatnonzero(has_stem) + REACH
    before = folded[starts - 1]
    return starts[(before < ord("a")) | (before > ord("z"))]


def _context(text: bytes, start: int, is_wrapped: bool) -> tuple[bytes, bytes]:
    """Return the paragraph before and from the offset, as far as whole words lie within reach."""
    if is_wrapped:
        before = _BLANK_LINE.split(text[start - REACH : start])[-1]
        after = _BLANK_LINE.split(text[start : start + REACH], 1)[0]
    else:
        before = text[start - REACH : start].rpartition(b"\n")[2]
        after = text[start : start + REACH].partition(b"\n")[0]
    if len(before) == REACH:
        before = before.partition(b" ")[2]
    if len(after) == REACH:
        after = after.rpartition(b" ")[0]
    return before, after


def _is_wrapped(head: bytes) -> bool:
    """Say whether the lines were broken to fit a page, so that a sentence runs on over several."""
    lines = head.splitlines()[:-1]
    full = [line for line in lines if 50 <= len(line) <= 100]
    n_longer = sum(len(line) > 100 for line in lines)
    n_open = sum(not _ENDS_IN_STOP.search(line) for line in full)
    n_with_stop = sum(bool(_HAS_STOP.search(line)) for line in full)
    return n_open > 0.6 * len(full) and n_with_stop > 0.1 * len(full) and n_longer <= 0.02 * len(full)


def _blocks(path: Path, encoding: str | None) -> Iterator[bytes]:
    """Yield the file as UTF-8, a block at a time."""
    if not is_utf8(encoding):
        lines = text_lines(path, encoding)
        while batch := list(islice(lines, 2000)):
            yield "\n".join([*batch, ""]).encode()
        return
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(path, "rb") as file:
            yield from iter(partial(file.read, _BLOCK), b"")
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise unreadable(str(path), "this is not a whole gzip file", "Copy or download it again.") from None


def _check_is_text(path: Path, head: bytes) -> None:
    if b"\0" in head or head.startswith(b"%PDF"):
        remedy = "Unpack it, or save it as plain text. If it is UTF-16, add --encoding utf-16."
        raise unreadable(str(path), "this is not UTF-8 text", remedy)
    try:
        codecs.getincrementaldecoder("utf-8")().decode(head)
    except UnicodeDecodeError as error:
        raise _not_utf8(path, 1 + head.count(b"\n", 0, error.start)) from None


def _not_utf8(path: Path, line: int) -> LoadError:
    remedy = "Save it as UTF-8, or name its encoding, as in --encoding cp1252."
    return unreadable(str(path), "this is not UTF-8 text", remedy, line)
