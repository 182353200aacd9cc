"""`--unlisted lowest`: a file lists only the patterns that apply, so each other one has the lowest rating."""

from pdevdb.common.wording import counted
from pdevdb.reading.batch import Batch
from pdevdb.reading.cell_sql import Selection, selected
from pdevdb.reading.cells import Cells

_LISTED = "listed"  # In Batch.shared: tables of the files' cells for ratings, and whether each is listed.
_KEY = ("lemma", "kwic_id", "pattern_id", "annotator")


def note_listed(cells: Cells, ids: Selection, is_listed: Selection | None = None) -> None:
    """Remember the cells that a table lists. One that holds a fault or "cannot decide" stays a gap.

    Call it before the faulty rows are discarded. `is_listed` has SQL for the column `listed`; by default all are.
    """
    if cells.batch.options.unlisted:
        rows = selected({**ids, **(is_listed or {"listed": "true"})}, cells.rows)
        listed = cells.batch.temporary(f"SELECT {', '.join(_KEY)}, listed FROM ({rows})")
        cells.batch.shared.setdefault(_LISTED, []).append(listed)


def fill_unlisted(batch: Batch) -> None:
    """Stage the lowest rating for each pattern that an annotator left out on a KWIC that they rated."""
    if not batch.options.unlisted:
        return
    if "rating" not in batch.staged or not batch.scale:
        batch.note("--unlisted has no effect, since no ratings were read.")
        return
    key = ", ".join(_KEY)
    in_files = batch.shared.get(_LISTED, [])
    naming = [*batch.stored_and_staged("pattern"), "new_rating", *in_files]
    patterns = " UNION ".join(f"SELECT DISTINCT lemma, pattern_id FROM {table}" for table in naming)
    listed = f"SELECT {key} FROM new_rating"
    listed += "".join(f" UNION ALL SELECT {key} FROM {table} WHERE listed" for table in in_files)
    partial = sorted({origin for (origin, _), seen in batch.shown.items() if seen.is_partial})
    rated = f"(FROM new_rating WHERE NOT list_contains({partial}::INTEGER[], origin))"  # Those asked for no more.
    first_row = "min({origin: origin, line: line})"
    unlisted = batch.temporary(f"""
        SELECT place.origin, place.line, {key}
        FROM (SELECT lemma, kwic_id, annotator, {first_row} AS place FROM {rated} GROUP BY ALL)
        JOIN ({patterns}) USING (lemma)
        ANTI JOIN ({listed}) USING ({key})
        WHERE pattern_id NOT IN ('unclassified', 'not_this_verb')""")
    lowest = batch.scale[0]
    batch.stage("rating", f"SELECT *, {lowest!r} AS score FROM {unlisted} ORDER BY ALL")
    n_filled = batch.db.value(f"SELECT count(*) FROM {unlisted}")
    batch.note(f"Took {counted(n_filled, 'unlisted rating')} as the lowest, {lowest:g}.")
