"""The tables of an exported study that hold its settings."""

from pdevdb.common.errors import PdevdbError
from pdevdb.reading.cell_sql import YES_NO
from pdevdb.reading.cells import Cells
from pdevdb.reading.options import language_code

_YES_OR_NO = "Write true or false."


def read_study(cells: Cells) -> None:
    batch = cells.batch
    columns = {name: cells.number(name, (-1e9, 1e9), "Correct it.") for name in ("scale_min", "scale_max")}
    low, high = columns.values()
    unsound = f"NOT coalesce({low} < {high}, coalesce({low}, {high}) IS NULL)"
    cells.refuse("scale_max", unsound, "the scale does not run from a lower to a higher number", "Correct it.")
    columns |= {"language": cells.id("language"), "made_up": cells.choice("made_up", YES_NO, _YES_OR_NO)}
    for _, _, lowest, highest, language, made_up in cells.db.execute(cells.select(columns)).fetchall():
        batch.made_up |= made_up == "true"
        if lowest is not None:
            batch.declare_scale(cells.origin, (lowest, highest))
        try:
            batch.language = batch.language or language_code(language)
        except PdevdbError as error:
            batch.fault(cells.origin, None, "language", error.cause, "Write a code such as en.")


def read_annotators(cells: Cells) -> None:
    """Read who is excluded, anonymous or in a group. The file brings someone back only with --replace."""
    name = cells.id("annotator")
    excluded = cells.choice("excluded", YES_NO, _YES_OR_NO)
    anonymous = cells.choice("anonymous", YES_NO, _YES_OR_NO)
    was_excluded = f"{name} IN (SELECT annotator FROM annotator WHERE excluded)"
    was_anonymous = f"{name} IN (SELECT annotator FROM annotator WHERE anonymous)"
    columns = {
        "annotator": name,
        "excluded": f"coalesce({excluded}::BOOLEAN, false)",
        "anonymous": f"coalesce({anonymous}::BOOLEAN, {was_anonymous})",
        "annotator_group": f"detail.group_name({cells.text('annotator_group')})",
    }
    if not cells.batch.options.replace:
        columns["excluded"] += f" OR {was_excluded}"
    cells.stage("annotator", columns)
