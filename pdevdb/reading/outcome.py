"""What a load did, or what a check found."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from pdevdb.common.wording import counted
from pdevdb.reading.faults import Fault, describe

FINDING_COLUMNS = ("severity", *Fault._fields)


@dataclass
class Outcome:
    n_read: int = 0
    n_current: int = 0  # Files that were already loaded as they are.
    added: dict[str, int] = field(default_factory=dict)  # By the noun for a row, such as "rating".
    updated: dict[str, int] = field(default_factory=dict)
    removed: dict[str, int] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)  # After a load: what --skip-invalid left out.
    warnings: list[Fault] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    refusal: str | None = None  # The verdict: why the files cannot be loaded, if they cannot.

    def findings(self) -> Sequence[tuple[object, ...]]:
        """A row for each fault and warning, with the columns FINDING_COLUMNS."""
        return [("fault", *fault) for fault in self.faults] + [("warning", *fault) for fault in self.warnings]

    @property
    def changed(self) -> bool:
        return bool(self.added or self.updated or self.removed)

    def changes(self) -> str:
        """Such as `added 3 ratings, 1 KWIC; updated 1 pattern`."""
        parts = [
            f"{verb} {', '.join(counted(number, noun) for noun, number in counts.items())}"
            for verb, counts in (("added", self.added), ("updated", self.updated), ("removed", self.removed))
            if counts
        ]
        return "; ".join(parts) or "nothing new"

    def messages(self) -> Iterator[str]:
        """The lines that tell a user about a load."""
        yield from self.notes
        yield from describe(self.faults, "Left out: ")
        yield from describe(self.warnings, "Warning: ")
        if self.n_read:
            yield f"Read {counted(self.n_read, 'file')}: {self.changes()}."
        elif self.changed or not self.n_current:
            yield f"{self.changes().capitalize()}."
        if self.n_current:
            yield f"Already loaded: {counted(self.n_current, 'file')}."
