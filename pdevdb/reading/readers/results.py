"""pdevdb's own results, which people save beside their data. Loading them would feed a study its own output."""

from pdevdb.reading.cells import Cells
from pdevdb.reading.faults import unreadable


def refuse(cells: Cells) -> None:
    table = cells.table
    options = f"--as {table.kind.name}"
    if "predicted_pattern" in table.header:  # Or its corrected tags would be kept as mere cells.
        options += " --column pattern=predicted_pattern"
    remedy = f"Move it out of the folder. To take its rows as data, load it alone with {options}."
    raise unreadable(table.grid.name, "this is a result that pdevdb saved, not data", remedy, table.skip)
