"""Raters who have no names. Each is then a place in an item's list of judgments, and no one person."""

from pdevdb.reading.batch import Batch
from pdevdb.reading.cell_sql import MISSING
from pdevdb.reading.cells import Cells

ANONYMOUS = "anonymous "  # Followed by the place, from 1.
_UNNAMED_FILES = "unnamed raters"  # In Batch.shared: the origins that have such raters.


def has_names(cells: Cells) -> bool:
    if not cells.has("annotator"):
        return bool(cells.batch.options.annotator)
    is_filled = f"lower({cells.cell('annotator')}) NOT IN {MISSING}"
    return cells.table.is_exported or bool(cells.db.value(f"SELECT EXISTS (FROM {cells.rows} WHERE {is_filled})"))


def number_raters(cells: Cells, item: dict[str, str], order: str = "line") -> str:
    """Return SQL for the annotator: the row's place among its file's rows for the same `item`."""
    place = f"row_number() OVER (PARTITION BY origin, {', '.join(item.values())} ORDER BY {order})"
    numbered = cells.batch.temporary(f"SELECT *, {place} AS place FROM {cells.rows}")
    cells.rows = numbered
    declare_anonymous(cells, cells.db.value(f"SELECT max(place) FROM {numbered}") or 0)
    return f"'{ANONYMOUS}' || place"


def declare_anonymous(cells: Cells, n_places: int) -> None:
    """Stage the annotators `anonymous 1` and so on, and say what that means."""
    if not n_places:
        return
    batch = cells.batch
    batch.stage(
        "annotator",
        f"""SELECT {cells.origin} AS origin, 0 AS line, '{ANONYMOUS}' || place AS annotator,
            false AS excluded, true AS anonymous
        FROM range(1, {n_places + 1}) AS places(place) WHERE annotator NOT IN (SELECT annotator FROM annotator)""",
    )
    batch.shared.setdefault(_UNNAMED_FILES, []).extend(cells.parts)
    batch.note(
        f"{cells.name} names no annotators, so each item's judgments are numbered: {ANONYMOUS}1 and so on. "
        "Appropriateness, rivalry and alpha need no names. Agreement between two people, anyone's bias or quality, "
        "and how far a verdict depends on who rated cannot be computed without names. "
        "If a column has them, load into a new study with --column annotator=NAME; for one person, --annotator NAME."
    )


def refuse_overlaps(batch: Batch) -> None:
    """Refuse unnamed ratings of one item in two files: nothing tells more raters from a copy of the same ones."""
    origins = batch.shared.get(_UNNAMED_FILES, [])
    if len(origins) < 2 or "rating" not in batch.staged:
        return
    later = batch.temporary(f"""
        SELECT origin, line, kwic_id FROM new_rating WHERE origin IN {origins}
        QUALIFY origin > min(origin) OVER (PARTITION BY lemma, kwic_id, pattern_id)""")
    cause = "another file also has ratings of KWIC {} by raters without names"
    remedy = "Add a column annotator, load each person's file with --annotator NAME, or join the files into one."
    first = f"SELECT origin, min(line), arg_min(kwic_id, line) FROM {later} GROUP BY origin"
    if batch.refuse(first, None, cause, remedy):
        batch.db.execute(f"DELETE FROM new_rating WHERE (origin, line) IN (SELECT origin, line FROM {later})")
