"""What every feature returns."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from pdevdb.common.tables import Table
from pdevdb.store import Database, Rows

MADE_UP = "Note: this study is made up, so these results say nothing about real language."


@dataclass
class Answer:
    """A feature's rows, with all that it has to say about them. A command prints it, and `Study` makes a DataFrame."""

    rows: Rows
    notes: list[str] = field(default_factory=list)
    # Makes the lines that a terminal shows in place of the plain table, where a page reads better than rows.
    page: Callable[[], Iterable[str]] | None = None
    # Makes the table that a terminal shows, where the rows themselves are too wide or have bare ids of patterns.
    brief: Callable[[], Table] | None = None
    # Whether the rows are in memory, so that reading them again runs no query.
    is_materialized: bool = False


def study_notes(db: Database) -> list[str]:
    """Return the notes that go with every answer about this study."""
    is_made_up = db.value("SELECT made_up FROM study")
    return [*db.notes, MADE_UP] if is_made_up else list(db.notes)
