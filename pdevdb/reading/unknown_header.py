"""What to tell a user about a table of no known kind."""

from collections.abc import Sequence

from pdevdb.reading.columns import find_columns
from pdevdb.reading.faults import Fault, shown
from pdevdb.reading.formulas import UNCALCULATED, uncalculated
from pdevdb.reading.grids import Grid
from pdevdb.reading.kinds import RECORDS, Kind

_NOT_DATA = "If the file is not data, but a saved result or the like, move it out of the folder."


def unknown_header(rows: list[tuple[Grid, int, list[str]]], kinds: Sequence[Kind]) -> Fault:
    """Say what the row that is most like a header lacks. Each row comes with its grid and its line."""
    guesses = [(grid, line, header, kind) for grid, line, header in rows for kind in kinds if _is_likely(kind, kinds)]
    grid, line, header, kind = max(guesses, key=lambda guess: _likeness(guess[2], guess[3]))
    if UNCALCULATED in header:
        return uncalculated(grid.name, line, str(header.index(UNCALCULATED) + 1))
    listed = shown(", ".join(header))
    missing = kind.missing(header) or (["Lik<annotator>"] if kind.name == "gradeup" else [])
    if missing and (len(kind.columns(header)) > 1 or len(kinds) == 1):
        needs = " and a column ".join(missing)
        cause = f"a table of the kind {kind.name} needs a column {needs}, and the header is {listed}"
        remedy = _how_to_add(missing[0].split()[0], kind, header)
    else:
        cause = f"the header {listed} is not that of any known kind of table"
        remedy = "Name the kind with --as and the columns with --column ours=theirs."
        if hasattr(grid, "title"):
            remedy += " A worksheet called Notes is passed over."
    return Fault(grid.name, line, None, cause, f"{remedy} {_NOT_DATA}")


def _is_likely(kind: Kind, kinds: Sequence[Kind]) -> bool:
    """People do not write the tables that only an export has."""
    return len(kinds) == 1 or kind.name not in RECORDS


def _likeness(header: list[str], kind: Kind) -> tuple[int, int, bool]:
    n_missing = len(kind.missing(header))
    n_found = len(kind.columns(header))
    if n_found > 1 and kind.name == "sheet" and n_missing and kind.is_sure(header):
        n_found += 2  # Its patterns' columns, which entailment would claim as a pair.
    if not n_missing:  # It was doubted for another reason, and the user would learn nothing from it.
        return n_found - 1, -len(header), len(header) > 1
    return n_found, -n_missing, len(header) > 1


def _how_to_add(column: str, kind: Kind, header: list[str]) -> str:
    remedy = f"Add it, or say which column it is: --column {column}=NAME. --as names another kind."
    if kind.name == "ratings" and not find_columns(["score"], header):
        remedy += " For best-pattern choices, that is --as best."
        if not find_columns(["annotator"], header):
            remedy += " If each annotator has a column of ratings, put Lik before their names, as in LikAnn."
    return remedy
