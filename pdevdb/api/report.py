"""The report, and its figures as files."""

from collections.abc import Sequence
from pathlib import Path

from pdevdb.api.pipeline import refresh_all
from pdevdb.output.report import write_report
from pdevdb.store import Database


def report(db: Database, path: Path | None = None, *, lemmas: Sequence[str] = (), overwrite: bool = False) -> Path:
    """Bring the results up to date and write the HTML report, by default beside the file."""
    refresh_all(db)
    return write_report(db, path, lemmas=lemmas, overwrite=overwrite)


def plot(
    db: Database,
    figure: str,
    of: str | None = None,
    path: Path | None = None,
    *,
    title: bool = True,
    overwrite: bool = False,
) -> Path:
    """Save a figure of a lemma, task or model. The ending of `path` chooses SVG, PDF or PNG."""
    from pdevdb.output.report.plot import save_figure  # Its libraries are slow to import.

    return save_figure(db, figure, of, path, title=title, overwrite=overwrite)
