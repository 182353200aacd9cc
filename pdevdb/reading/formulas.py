"""Formulas that nothing has calculated. Libraries save them with no value or with 0, and calamine does not tell."""

import io
import re
import zipfile
from functools import partial

from pdevdb.reading.faults import Fault

UNCALCULATED = "#UNCALCULATED!"

_FORMULA_CELL = re.compile(
    rb"<(?P<prefix>\w+:|)c\b(?P<attributes>[^>]*)>\s*<(?P=prefix)f\b[^>]*(?:/>|>[^<]*</(?P=prefix)f>)\s*"
    rb"(?P<v><(?P=prefix)v\s*/>|<(?P=prefix)v>(?P<value>[^<]*)</(?P=prefix)v>)?\s*</(?P=prefix)c>"
)


def uncalculated(file: str, line: int, column: str) -> Fault:
    remedy = (
        "Open the workbook in Excel or LibreOffice, recalculate it (Ctrl+Shift+F9 in LibreOffice) and save it; "
        "or write values, not formulas."
    )
    return Fault(file, line, column, "the cell holds a formula with no saved value", remedy)


def marked_copy(archive: zipfile.ZipFile) -> io.BytesIO | None:
    """An xlsx workbook with UNCALCULATED in each such cell; None if it has no formulas."""
    names = archive.namelist()
    every_sheet = ((name, archive.read(name)) for name in names if "/worksheets/" in name)
    sheets = {name: xml for name, xml in every_sheet if b"f>" in xml}
    if not sheets:
        return None
    # Libraries ask Excel to calculate on opening, and a spreadsheet program drops that request when it saves.
    settings = b"".join(archive.read(name) for name in names if name.endswith("workbook.xml"))
    mark = partial(_mark, is_library=bool(re.search(rb'fullCalcOnLoad="(1|true)"', settings)))
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w") as marked:
        for name in dict.fromkeys(names):
            marked.writestr(name, _FORMULA_CELL.sub(mark, sheets[name]) if name in sheets else archive.read(name))
    copy.seek(0)
    return copy


def _mark(cell: re.Match[bytes], is_library: bool) -> bytes:
    has_value = cell["value"] or (cell["v"] and b't="str"' in cell["attributes"])  # A result may be the empty text.
    if has_value and not (is_library and cell["value"] == b"0"):
        return cell[0]
    place = b"".join(re.findall(rb'\sr="\w+"', cell["attributes"]))
    return b'<c%b t="str"><v>%b</v></c>' % (place, UNCALCULATED.encode())
