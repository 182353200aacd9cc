"""The groups of the annotators in files of judgments, from a column `annotator_group` or from --group."""

from pdevdb.common.choices import MODEL_GROUP
from pdevdb.common.wording import listed
from pdevdb.reading.batch import Batch, staged_name
from pdevdb.reading.cells import Cells
from pdevdb.reading.columns import plain

# In a table of judgments, a plain `group` may as well be one of lines or patterns.
_HEADINGS = ("annotatorgroup", "ratergroup", "workergroup")
_JUDGMENTS = ("rating", "best_pattern", "entailment")
_GROUP_CELLS = "group cells"  # The key in `batch.shared` of the tables that hold them.

# An annotator whom the column gives two groups gets two rows, which the merge refuses. All else about them stays.
_GROUPS = """
    WITH in_column AS (
        SELECT origin, min(line) AS line, annotator, typed
        FROM ({judged}) LEFT JOIN ({typed}) USING (origin, line)
        GROUP BY ALL
    ),
    named AS (
        SELECT * REPLACE (if(count(typed) OVER (PARTITION BY annotator) > 0, typed, ?::VARCHAR) AS typed)
        FROM in_column
    )
    SELECT origin, line, annotator, detail.group_name(typed) AS annotator_group,
        annotator IN (SELECT annotator FROM ({known}) WHERE excluded) AS excluded,
        annotator IN (SELECT annotator FROM ({known}) WHERE anonymous) AS anonymous
    FROM named
    WHERE annotator_group IS NOT NULL
"""


def keep_group_cells(cells: Cells) -> None:
    """Keep each row's group, until the reader has found out whose judgments the row holds."""
    places = [place for place, heading in enumerate(cells.table.header) if plain(heading) in _HEADINGS]
    if places and not cells.has("annotator_group"):
        query = f"SELECT origin, line, {cells.text(places[0])} AS typed FROM {cells.rows} WHERE typed IS NOT NULL"
        cells.batch.shared.setdefault(_GROUP_CELLS, []).append(cells.batch.temporary(query))


def stage_groups(batch: Batch) -> None:
    """Stage the group of everyone whose judgments were read. The column comes before the option."""
    group_cells = batch.shared.get(_GROUP_CELLS, [])
    judged = [staged_name(table) for table in _JUDGMENTS if table in batch.staged]
    if not judged or not (group_cells or batch.options.group):
        return
    no_cells = "(SELECT 0 AS origin, 0 AS line, '' AS typed WHERE false)"
    query = _GROUPS.format(
        judged=_union("origin, line, annotator", judged),
        typed=_union("*", [no_cells, *group_cells]),
        known=_union("annotator, excluded, anonymous", batch.stored_and_staged("annotator")),
    )
    batch.stage("annotator", query, batch.options.group)
    _note_new_models(batch)


def _note_new_models(batch: Batch) -> None:
    """Name those who counted as people so far, since all their earlier judgments leave the results too."""
    query = """
        SELECT list(DISTINCT annotator ORDER BY annotator) FROM new_annotator
        WHERE annotator_group = ? AND annotator IN (SELECT annotator FROM annotator WHERE annotator_group IS NULL)
    """
    names = batch.db.value(query, MODEL_GROUP)
    if names:
        batch.note(
            f"From now on all judgments by {listed(names, 6)}, earlier ones too, count as a model's. "
            "If that is wrong, run `pdevdb edit undo`, and give the model its own name with --annotator."
        )


def _union(columns: str, tables: list[str]) -> str:
    return " UNION ALL ".join(f"SELECT {columns} FROM {table}" for table in tables)
