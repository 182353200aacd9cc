"""Bring files into a study, see what it holds, and leave annotators out."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from pdevdb import facts
from pdevdb.api.answer import Answer
from pdevdb.api.records import typed_rows
from pdevdb.common.errors import PdevdbError
from pdevdb.common.wording import command_line, counted
from pdevdb.facts import LoadOptions as LoadOptions
from pdevdb.facts import Outcome
from pdevdb.facts.status import contents
from pdevdb.reading.faults import describe
from pdevdb.reading.outcome import FINDING_COLUMNS
from pdevdb.store import Database

_FINDING_TYPES = {name: "BIGINT" if name == "line" else "VARCHAR" for name in FINDING_COLUMNS}


@dataclass
class Checked(Answer):
    is_refused: bool = False  # Whether a load of the same files would fail.


def load(db: Database, paths: Sequence[Path], options: LoadOptions) -> Outcome:
    """Add files or folders. If any has a fault, nothing changes, and the error's `faults` lists them all."""
    if not (paths or options.aliases or options.language or options.acts_without_files):
        raise PdevdbError("There is nothing to load", "Name the files or folders.")
    return facts.load(db, paths, options)


@contextmanager
def study_to_check(path: Path, *, has_files: bool) -> Iterator[tuple[Path, bool]]:
    """Yield the study to check files against, and whether it must be created: if there is none, a scratch one."""
    from tempfile import TemporaryDirectory

    if path.exists() or not has_files:
        yield path, False
        return
    with TemporaryDirectory() as folder:
        yield Path(folder, path.name), True


def check(db: Database, paths: Sequence[Path], options: LoadOptions) -> Checked:
    """The faults that `load` would find, and likely mistakes. Nothing is written."""
    outcome = facts.check(db, paths, options)
    records = [dict(zip(FINDING_COLUMNS, finding, strict=True)) for finding in outcome.findings()]
    verdict = f"Found {counted(len(outcome.faults), 'fault')} and {counted(len(outcome.warnings), 'warning')}."
    if outcome.refusal:
        verdict = f"Nothing would be loaded. {outcome.refusal}"
    elif outcome.changed:
        verdict += f" A load would have {outcome.changes()}."

    def page() -> list[str]:  # Sentences are too long for columns.
        return [*describe(outcome.faults, "Fault: "), *describe(outcome.warnings, "Warning: ")]

    rows = typed_rows(db, records, _FINDING_TYPES)
    return Checked(rows, [*outcome.notes, verdict], page, is_refused=bool(outcome.refusal))


def status(db: Database) -> Answer:
    """A row for each file that was loaded, each excluded annotator and each stored result."""
    return Answer(facts.status(db), [contents(db)])


def set_excluded(db: Database, annotators: Sequence[str], *, excluded: bool, why: str | None = None) -> Answer:
    """Leave annotators out of every result, or bring them back. The rows are all who are now left out."""
    left_out = facts.set_excluded(db, annotators, excluded=excluded, why=why)
    analyze = command_line(db.path, "analyze")
    note = f"Excluded: {', '.join(left_out) or 'nobody'}. `{analyze}` brings the results up to date."
    return Answer(db.sql("SELECT annotator FROM annotator WHERE excluded ORDER BY annotator"), [note], list)
