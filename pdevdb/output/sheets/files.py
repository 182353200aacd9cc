"""The workbooks' files: their names, and the answers that must not be lost by writing over them."""

import re
from collections.abc import Sequence
from pathlib import Path

from pdevdb.common.errors import PdevdbError
from pdevdb.common.wording import command_line, listed
from pdevdb.facts.requests import is_loaded
from pdevdb.reading.faults import Fault, LoadError
from pdevdb.reading.sheet_marks import DISPUTE_COLUMNS, LEADING_COLUMNS
from pdevdb.reading.workbook import Worksheet, worksheets
from pdevdb.store import Database

_FILLED_IN_BY_US = {*LEADING_COLUMNS, *DISPUTE_COLUMNS, "decided_by"}


def name_files(annotators: Sequence[str], folder: Path, stem: str) -> dict[str, Path]:
    files = {name: folder / "{}-{}.xlsx".format(stem, re.sub(r"[^\w.-]", "_", name)) for name in annotators}
    if len({path.name.lower() for path in files.values()}) < len(files):
        raise PdevdbError("Two annotators' ids differ only in letter case or punctuation", "Give them distinct ids.")
    return files


def beside_returned(db: Database, files: dict[str, Path]) -> dict[str, Path]:
    """Return the files, each with a number added if its name is that of a workbook that came back and was loaded."""
    numbered = {}
    for annotator, first in files.items():
        path, number = first, 1
        while path.is_file() and is_loaded(db, path):
            number += 1
            path = first.with_stem(f"{first.stem}+{number}")
        numbered[annotator] = path
    return numbered


def refuse_erasing_answers(db: Database, paths: Sequence[Path]) -> None:
    """Raise an error unless each file that exists is a blank workbook, or is in the study just as it is."""
    at_stake = [path for path in paths if path.is_file() and not is_loaded(db, path) and not _is_blank(path)]
    if at_stake:
        names = listed([str(path) for path in at_stake], 4)
        raise PdevdbError(
            f"{names} may hold answers that were never loaded, so nothing was written",
            f"Load them with `{command_line(db.path, 'load', *at_stake)}`, move them away, or choose another --out.",
        )


def _is_blank(path: Path) -> bool:
    try:
        sheets = worksheets(path)
    except LoadError:  # It may be damaged, or have a password.
        return not path.stat().st_size
    return all(sheet.title == "Instructions" or _has_no_answers(sheet) for sheet in sheets)


def _has_no_answers(sheet: Worksheet) -> bool:
    rows = (row[1] for row in sheet.rows() if not isinstance(row, Fault))
    header = next((cells for cells in rows if "kwic_id" in cells), None)
    if header is None:
        return False
    answers = [place for place, heading in enumerate(header) if heading not in _FILLED_IN_BY_US]
    return not any(cells[place].strip() for cells in rows for place in answers)
