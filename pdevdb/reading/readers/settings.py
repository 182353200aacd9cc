"""The tables of an exported study that hold its settings."""

from pdevdb.common.errors import PdevdbError
from pdevdb.reading.cells import YES_NO, Cells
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
    """The file can exclude an annotator, but brings one back only with --replace."""
    excluded = f"coalesce({cells.choice('excluded', YES_NO, _YES_OR_NO)}, 'false')"
    is_wanted = (
        "true"
        if cells.batch.options.replace
        else "annotator NOT IN (SELECT annotator FROM annotator) OR excluded = 'true'"
    )
    cells.stage("annotator", {"annotator": cells.id("annotator"), "excluded": excluded}, is_wanted)
