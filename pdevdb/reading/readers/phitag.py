"""PhiTag: a folder of uses, senses, instances (a use paired with a sense) and judgments of the instances."""

import html
import re
import unicodedata

from pdevdb.reading.batch import Batch
from pdevdb.reading.cells import Cells
from pdevdb.reading.faults import unreadable
from pdevdb.reading.unlisted import note_listed

_ENTITY = re.compile(r"&#?\w+;")
_SPAN = r"^(\d+):(\d+)(?:[,; ]|$)"


def keep(cells: Cells, query: str) -> str:
    """Store rows for the readers of the folder's other files, and return the table's name."""
    name = cells.batch.temporary(query)
    cells.batch.shared[f"{cells.table.kind.name} {cells.table.path.resolve().parent}"] = name
    return name


def beside(cells: Cells, kind: str) -> str | None:
    """Return the table kept for another file of this folder, or else of the folder above."""
    for folder in cells.table.path.resolve().parents[:2]:
        name = cells.batch.shared.get(f"{kind} {folder}")
        if name:
            return str(name)
    return None


def _needed(cells: Cells, part: str) -> str:
    rows = beside(cells, f"phitag-{part}")
    if not rows:
        remedy = (
            "A PhiTag folder needs uses.tsv, senses.tsv, instances.tsv and judgments.tsv. "
            "Judgments that compare two uses, and name no sense, cannot be loaded."
        )
        raise unreadable(cells.table.grid.name, f"there is no readable {part}.tsv beside it", remedy)
    return rows


def read_uses(cells: Cells) -> None:
    cells.cell("indices_target_sentence")  # The whole context is the KWIC, so this is no column to keep.
    stage_uses(cells, {"lemma": cells.id("lemma"), "kwic_id": cells.id("data_id")}, "indices_target_token")


def stage_uses(cells: Cells, ids: dict[str, str], span_column: str) -> None:
    """Stage contexts as KWICs. A column gives the target's place as START:END."""
    context, span = cells.cell("context"), cells.cell(span_column)
    # A target in several pieces, such as a phrasal verb, is known by its first.
    start = rf"try_cast(regexp_extract({span}, '{_SPAN}', 1) AS INTEGER)"
    end = rf"try_cast(regexp_extract({span}, '{_SPAN}', 2) AS INTEGER)"
    sound = f"{start} < {end} AND {end} <= length({context}) + 1 AND trim({context}[{start} + 1:{end}]) <> ''"
    remedy = "Write START:END, counting characters from 0."
    cells.refuse(span_column, f"({sound}) IS NOT TRUE", "{} is not the place of a word in the context", remedy)
    uses = keep(cells, cells.select(ids | {"context": context, "start": start, "end": end}))
    rows = [
        (line, lemma, kwic_id, *_decoded(text, first, last))
        for _, line, lemma, kwic_id, text, first, last in cells.db.execute(f"FROM {uses}").fetchall()
    ]
    cells.batch.stage_rows("kwic", cells.origin, "lemma kwic_id text target_start target_end", rows)
    cells.stage_extras(ids)


def _decoded(context: str, start: int, end: int) -> tuple[str, int, int]:
    """Return the text with its HTML entities decoded, and the target's place in that."""
    before, target, after = map(_plain, (context[:start], context[start:end], context[end:]))
    start = len((before + target).lstrip()) - len(target.lstrip())
    return (before + target + after).strip(), start, start + max(len(target.strip()), 1)


def _plain(text: str) -> str:
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return unicodedata.normalize("NFC", text).replace("\xa0", " ")


def read_senses(cells: Cells) -> None:
    ids = {"lemma": cells.id("lemma"), "pattern_id": cells.id("sense_id")}
    senses = keep(cells, cells.select(ids | {"implicature": cells.text("definition")}))
    cells.batch.stage("pattern", f"FROM {senses}")
    cells.stage_extras(ids)


def read_instances(cells: Cells) -> None:
    uses, senses = _needed(cells, "uses"), _needed(cells, "senses")
    pair, labels = cells.cell("data_ids"), cells.cell("label_set")
    # Some releases list the non_label among the labels.
    non_label = f"coalesce({cells.cell('non_label')}, '-')"
    numbers = f"""list_sort([
        try_cast(label AS DOUBLE) FOR label IN string_split({labels}, ',') IF trim(label) <> {non_label}
    ])"""
    cells.rows = f"(SELECT *, {numbers} AS labels FROM {cells.rows})"
    # The use and the sense come in either order, and the use's lemma tells which sense of that id is meant.
    cells.join(f"""
        SELECT line, min((lemma, kwic_id, pattern_id)) AS meant, max((lemma, kwic_id, pattern_id)) AS also_meant
        FROM (
            SELECT line, unnest(parts) AS kwic_id, unnest(list_reverse(parts)) AS pattern_id
            FROM (SELECT line, regexp_split_to_array({pair}, ' *, *') AS parts FROM {cells.rows}) WHERE len(parts) = 2
        )
        JOIN (SELECT lemma, kwic_id FROM {uses}) USING (kwic_id)
        SEMI JOIN {senses} USING (lemma, pattern_id)
        GROUP BY line""")
    remedy = "Give a dataID of uses.tsv and a senseID of senses.tsv, of one lemma and with a comma between them."
    cells.refuse("data_ids", "meant IS NULL", "{} is not a use and one of its lemma's senses", remedy)
    cause = "{} can be read as more than one use and sense"
    cells.refuse("data_ids", "meant <> also_meant", cause, "Give each use its own id.")
    is_scale = "(labels[1] < labels[-1] AND isfinite(labels[-1] - labels[1]))"
    remedy = "List the scale, as in 5,4,3,2,1."
    cells.refuse("label_set", f"{is_scale} IS NOT TRUE", "{} is not a list of numbers", remedy)

    ids = {"lemma": "meant[1]", "kwic_id": "meant[2]", "pattern_id": "meant[3]"}
    rows = cells.select(ids | {"instance": cells.id("instance_id"), "labels": "labels", "non_label": non_label})
    instances = keep(cells, f"SELECT min(line) AS line, * EXCLUDE (line) FROM ({rows}) GROUP BY ALL")
    repeated = f"SELECT origin, line, instance FROM {instances} QUALIFY count(*) OVER (PARTITION BY instance) > 1"
    if cells.batch.refuse(
        repeated, cells.heading("instance_id"), "{} stands for two instances", "Give each its own id."
    ):
        cells.db.execute(f"DELETE FROM {instances} WHERE instance IN (SELECT instance FROM ({repeated}))")
    cells.stage_extras(ids)


def read_judgments(cells: Cells) -> None:
    batch = cells.batch
    instances = _needed(cells, "instances")
    instance, label = cells.id("instance_id"), cells.cell("label")
    ids = {name: name for name in ("lemma", "kwic_id", "pattern_id")} | {"annotator": cells.id("annotator")}
    known = f"SELECT *, instance AS name FROM {instances}"
    if cells.count(f"{instance} NOT IN (SELECT instance FROM {instances})"):
        known += f" UNION ALL {_by_data_ids(instances)}"
    cells.join(f"""
        SELECT judged.line, known.* EXCLUDE (origin, line, name)
        FROM {cells.rows} AS judged JOIN ({known}) AS known ON name = {instance}""")
    cause = "{} is not among the sound rows of instances.tsv"
    cells.refuse("instance_id", f"instance IS NULL AND {instance} IS NOT NULL", cause, "Correct it here or there.")
    note_listed(cells, ids)
    cells.blank_missing("label")
    number = f"try_cast({label} AS DOUBLE)"
    is_non_label = f"coalesce({number} = try_cast(non_label AS DOUBLE), false)"
    is_judged = f"({label} NOT IN (non_label, '-', 'NA') AND NOT {is_non_label})"
    score = f"if({is_judged}, {number}, NULL)"
    is_stray = f"instance IS NOT NULL AND {is_judged} AND list_contains(labels, {score}) IS NOT TRUE"
    remedy = "Correct it, or write the non_label for no judgment."
    cells.refuse("label", is_stray, "{} is not in the instance's label_set", remedy)

    scale = {"low": "labels[1]", "high": "labels[-1]", "is_choice": "labels = [0, 1]"}
    judged = cells.select(ids | scale | {"score": score}, "score IS NOT NULL")
    graded = f"FROM ({judged}) WHERE NOT is_choice"
    for low, high in cells.db.execute(f"SELECT DISTINCT low, high {graded} ORDER BY ALL").fetchall():
        if batch.declare_scale(cells.origin, (low, high)):
            batch.stage("rating", f"SELECT * EXCLUDE ({', '.join(scale)}) {graded} AND low = ? AND high = ?", low, high)
    _stage_choices(batch, f"FROM ({judged}) WHERE is_choice", instances)
    cells.stage_extras(ids, "value <> '-'")


def _by_data_ids(instances: str) -> str:
    """Return SQL for the instances under their dataIDs as a name, where that means just one and is no instanceID."""
    return f"""
        FROM (
            SELECT DISTINCT *, unnest([kwic_id || ',' || pattern_id, pattern_id || ',' || kwic_id]) AS name
            FROM {instances}
        )
        WHERE name NOT IN (SELECT instance FROM {instances}) QUALIFY count(*) OVER (PARTITION BY name) = 1"""


def _stage_choices(batch: Batch, rows: str, instances: str) -> None:
    """The senses labelled 1 are the annotator's best patterns. A use is unclassified only if each sense got a 0."""
    choice = "origin, lemma, kwic_id, annotator"
    torn = f"SELECT origin, max(line), pattern_id {rows} GROUP BY {choice}, pattern_id HAVING min(score) < max(score)"
    batch.refuse(torn, "label", "the annotator gave the sense {} both 0 and 1 for this use", "Delete one of the two.")
    offered = f"SELECT lemma, kwic_id, count(DISTINCT pattern_id) AS n_offered FROM {instances} GROUP BY ALL"
    batch.stage(
        "best_pattern",
        f"""SELECT {choice}, min(line) AS line,
            unnest(coalesce(list(DISTINCT pattern_id) FILTER (score = 1), ['unclassified'])) AS pattern_id
        FROM ({rows}) JOIN ({offered}) USING (lemma, kwic_id)
        GROUP BY {choice}
        HAVING count(DISTINCT pattern_id) = count(DISTINCT (pattern_id, score))
            AND (max(score) = 1 OR count(DISTINCT pattern_id) = max(n_offered))""",
    )
