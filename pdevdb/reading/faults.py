"""What is wrong with an input, and where."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pdevdb.common.errors import PdevdbError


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


def unreadable(file: str, cause: str, remedy: str, line: int | None = None) -> LoadError:
    return LoadError([Fault(file, line, None, cause, remedy)])


def describe(faults: Iterable[Fault], lead: str = "") -> Iterator[str]:
    """A line for each fault. A remedy is not repeated for a run of like faults."""
    last_remedy = None
    for fault in faults:
        remedy = "" if fault.remedy == last_remedy else fault.remedy
        yield f"{lead}{fault.place}{': ' if fault.place else ''}{fault.cause}. {remedy}".rstrip()
        last_remedy = fault.remedy


def shown(value: object) -> str:
    """A user's value, as a message quotes it."""
    if isinstance(value, int | float):
        return f"{value:.15g}"
    text = "" if value is None else str(value)
    return repr(text if len(text) <= 80 else f"{text[:77]}...")
