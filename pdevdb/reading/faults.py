"""What is wrong with an input, and where."""

import os
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pdevdb.common.errors import PdevdbError

_SCREEN = 20  # With more faults than this, like ones are summed up.
_MOST_KINDS = 6
_UNDECODED = re.compile(r"[\ud800-\udfff]")  # How Python holds the bytes of a name that it could not decode.
_REST = re.compile(r"([\d,]+) more like those")  # The cause of an entry that stands for faults past the limit.


class Fault(NamedTuple):
    file: str | None
    line: int | None
    column: str | None
    cause: str
    remedy: str

    @property
    def place(self) -> str:
        parts = (self.file, self.line and f"line {self.line}", self.column and f"column {self.column}")
        return ", ".join(part for part in parts if part)


class LoadError(PdevdbError):
    """Files that cannot be loaded as they are. `faults` has each reason."""

    def __init__(self, faults: list[Fault], remedy: str = "") -> None:
        super().__init__("\n".join(describe(faults)), remedy)
        self.faults = faults

    def __str__(self) -> str:
        return f"{self.remedy}\n{self.cause}".strip()


def readable_name(name: str) -> str:
    """Return a file's name in a form that can be printed. Its bytes that are not UTF-8 become `\\xe9` and so on."""
    return os.fsencode(name).decode(errors="backslashreplace") if _UNDECODED.search(name) else name


def unreadable(file: str, cause: str, remedy: str, line: int | None = None) -> LoadError:
    return LoadError([Fault(readable_name(file), line, None, cause, remedy)])


def describe(faults: Iterable[Fault], lead: str = "") -> Iterator[str]:
    """Yield a line for each fault. If the files have more than fit on a screen, like ones are summed up."""
    faults = list(faults)
    in_files = [fault for fault in faults if fault.file]
    if len(in_files) <= _SCREEN:
        yield from _lines(faults, lead)
        return
    kinds: dict[str, list[Fault]] = {}
    for fault in in_files:
        kinds.setdefault(fault.remedy, []).append(fault)
    first_kinds, other_kinds = list(kinds.values())[:_MOST_KINDS], list(kinds.values())[_MOST_KINDS:]
    n_shown = 5 if len(kinds) < 4 else 2
    for alike in first_kinds:
        yield from _lines(alike[:n_shown], lead)
        if alike[n_shown:]:
            yield f"{lead}{_summary(alike[n_shown:], 'more like those')}"
    if other_kinds:
        yield lead + _summary([fault for alike in other_kinds for fault in alike], "of other kinds")
    yield from _lines([fault for fault in faults if not fault.file], lead)
    yield "To list them one by one, give the same files and options to `pdevdb check --format csv`."


def _lines(faults: list[Fault], lead: str) -> Iterator[str]:
    """Yield a line for each fault. A remedy is not repeated for a run of like faults."""
    last_remedy = None
    for fault in faults:
        place = f"{fault.place}: " if fault.place else ""
        remedy = "" if fault.remedy == last_remedy else fault.remedy
        yield f"{lead}{place}{fault.cause}. {remedy}".rstrip()
        last_remedy = fault.remedy


def _summary(faults: list[Fault], what: str) -> str:
    """Return a line such as `31,195 more like those, in 3 files.`"""
    n_faults = 0
    for fault in faults:
        rest = _REST.fullmatch(fault.cause)
        n_faults += int(rest[1].replace(",", "")) if rest else 1
    files = {fault.file for fault in faults}
    where = faults[0].file if len(files) == 1 else f"{len(files):,} files or worksheets"
    return f"{n_faults:,} {what}, in {where}."


def shown(value: object) -> str:
    """A user's value, as a message quotes it."""
    if isinstance(value, int | float):
        return f"{value:.15g}"
    text = "" if value is None else str(value)
    return repr(text if len(text) <= 80 else f"{text[:77]}...")
