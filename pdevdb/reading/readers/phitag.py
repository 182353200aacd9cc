"""PhiTag: a folder of uses, senses, instances (a use paired with a sense) and judgments of the instances."""

import html
import re
import unicodedata

from pdevdb.reading.batch import Batch
from pdevdb.reading.cells import Cells
from pdevdb.reading.faults import unreadable

_ENTITY = re.compile(r"&#?\w+;")


def _keep(cells: Cells, query: str) -> str:
    """Store rows for the readers of the folder's other files."""
    name = cells.batch.temporary(query)
    cells.batch.shared[f"{cells.table.kind.name} {cells.table.path.resolve().parent}"] = name
    return name


def _kept(cells: Cells, part: str) -> str:
    """The rows of another file of this folder, or else of the folder above."""
    for folder in cells.table.path.resolve().parents[:2]:
        if name := cells.batch.shared.get(f"phitag-{part} {folder}"):
            return str(name)
    remedy = "A PhiTag folder needs uses.tsv, senses.tsv, instances.tsv and judgments.tsv."
    raise unreadable(cells.table.grid.name, f"there is no readable {part}.tsv beside it", remedy)


def read_uses(cells: Cells) -> None:
    ids = {"lemma": cells.id("lemma"), "kwic_id": cells.id("data_id")}
    context, span = cells.cell("context"), cells.cell("indices_target_token")
    # A target in several pieces, such as a phrasal verb, is known by its first.
    start, end = (rf"try_cast(regexp_extract({span}, '^(\d+):(\d+)(?:,|$)', {n}) AS INTEGER)" for n in (1, 2))
    sound = f"{start} < {end} AND {end} <= length({context}) + 1 AND trim({context}[{start} + 1:{end}]) <> ''"
    remedy = "Write START:END, counting characters from 0."
    cells.refuse(
        "indices_target_token", f"({sound}) IS NOT TRUE", "{} is not the place of a word in the context", remedy
    )
    cells.cell("indices_target_sentence")  # The whole context is the KWIC, so this is no column to keep.
    uses = _keep(cells, cells.select(ids | {"context": context, "start": start, "end": end}))
    rows = [
        (line, lemma, kwic_id, *_decoded(text, first, last))
        for _, line, lemma, kwic_id, text, first, last in cells.db.execute(f"FROM {uses}").fetchall()
    ]
    cells.batch.stage_rows("kwic", cells.origin, "lemma kwic_id text target_start target_end", rows)
    cells.stage_extras(ids)


def _decoded(context: str, start: int, end: int) -> tuple[str, int, int]:
    """The text with its HTML entities decoded, and the target's place in that."""
    before, target, after = (
        unicodedata.normalize("NFC", _ENTITY.sub(lambda entity: html.unescape(entity[0]), part)).replace("\xa0", " ")
        for part in (context[:start], context[start:end], context[end:])
    )
    start = len((before + target).lstrip()) - len(target.lstrip())
    return (before + target + after).strip(), start, start + max(len(target.strip()), 1)


def read_senses(cells: Cells) -> None:
    ids = {"lemma": cells.id("lemma"), "pattern_id": cells.id("sense_id")}
    senses = _keep(cells, cells.select(ids | {"implicature": cells.text("definition")}))
    cells.batch.stage("pattern", f"FROM {senses}")
    cells.stage_extras(ids)


def read_instances(cells: Cells) -> None:
    uses, senses = _kept(cells, "uses"), _kept(cells, "senses")
    pair, labels = cells.cell("data_ids"), cells.cell("label_set")
    # The use and the sense come in either order, and the use's lemma tells which sense of that id is meant.
    cells.join(f"""
        SELECT line, min((lemma, kwic_id, pattern_id)) AS meant, count(DISTINCT (lemma, kwic_id, pattern_id)) AS n_meant
        FROM (
            SELECT line, unnest(parts) AS kwic_id, unnest(list_reverse(parts)) AS pattern_id
            FROM (SELECT line, regexp_split_to_array({pair}, ' *, *') AS parts FROM {cells.rows}) WHERE len(parts) = 2
        )
        JOIN (SELECT lemma, kwic_id FROM {uses}) USING (kwic_id)
        SEMI JOIN {senses} USING (lemma, pattern_id)
        GROUP BY line""")
    remedy = "Give a dataID of uses.tsv and a senseID of senses.tsv, of one lemma and with a comma between them."
    cells.refuse("data_ids", "meant IS NULL", "{} is not a use and one of its lemma's senses", remedy)
    cells.refuse(
        "data_ids", "n_meant > 1", "{} can be read as more than one use and sense", "Give each use its own id."
    )
    numbers = f"list_sort([try_cast(label AS DOUBLE) FOR label IN string_split({labels}, ',')])"
    is_scale = f"({numbers}[1] < {numbers}[-1] AND isfinite({numbers}[-1] - {numbers}[1]))"
    remedy = "List the scale, as in 5,4,3,2,1."
    cells.refuse("label_set", f"{is_scale} IS NOT TRUE", "{} is not a list of numbers", remedy)

    ids = {"lemma": "meant[1]", "kwic_id": "meant[2]", "pattern_id": "meant[3]"}
    rows = cells.select(
        ids | {"instance": cells.id("instance_id"), "labels": numbers, "non_label": cells.cell("non_label")}
    )
    instances = _keep(cells, f"SELECT min(line) AS line, * EXCLUDE (line) FROM ({rows}) GROUP BY ALL")
    repeated = f"SELECT origin, line, instance FROM {instances} QUALIFY count(*) OVER (PARTITION BY instance) > 1"
    if cells.batch.refuse(
        repeated, cells.heading("instance_id"), "{} stands for two instances", "Give each its own id."
    ):
        cells.db.execute(f"DELETE FROM {instances} WHERE instance IN (SELECT instance FROM ({repeated}))")
    cells.stage_extras(ids)


def read_judgments(cells: Cells) -> None:
    batch, instance, label = cells.batch, cells.id("instance_id"), cells.cell("label")
    ids = {name: name for name in ("lemma", "kwic_id", "pattern_id")} | {"annotator": cells.id("annotator")}
    cells.join(f"""
        SELECT judged.line, known.* EXCLUDE (origin, line)
        FROM {cells.rows} AS judged JOIN {_kept(cells, "instances")} AS known ON instance = {instance}""")
    cause = "{} is not among the sound rows of instances.tsv"
    cells.refuse("instance_id", f"instance IS NULL AND {instance} IS NOT NULL", cause, "Correct it here or there.")
    is_judged = f"{label} NOT IN (coalesce(non_label, '-'), 'NA')"
    score = f"if({is_judged}, try_cast({label} AS DOUBLE), NULL)"
    is_stray = f"instance IS NOT NULL AND {is_judged} AND list_contains(labels, {score}) IS NOT TRUE"
    remedy = "Correct it, or write the non_label for no judgment."
    cells.refuse("label", is_stray, "{} is not in the instance's label_set", remedy)

    scale = {"low": "labels[1]", "high": "labels[-1]", "is_choice": "labels = [0, 1]"}
    judged = cells.select(ids | scale | {"score": score}, "score IS NOT NULL")
    graded = f"FROM ({judged}) WHERE NOT is_choice"
    for low, high in cells.db.execute(f"SELECT DISTINCT low, high {graded} ORDER BY ALL").fetchall():
        if batch.declare_scale(cells.origin, (low, high)):
            batch.stage("rating", f"SELECT * EXCLUDE ({', '.join(scale)}) {graded} AND low = ? AND high = ?", low, high)
    _stage_choices(batch, f"FROM ({judged}) WHERE is_choice")
    cells.stage_extras(ids, "value <> '-'")


def _stage_choices(batch: Batch, rows: str) -> None:
    """The senses labelled 1 are the annotator's best patterns. If all are 0, the use is unclassified."""
    choice = "origin, lemma, kwic_id, annotator"
    torn = f"SELECT origin, max(line), pattern_id {rows} GROUP BY {choice}, pattern_id HAVING min(score) < max(score)"
    batch.refuse(torn, "label", "the annotator gave the sense {} both 0 and 1 for this use", "Delete one of the two.")
    batch.stage(
        "best_pattern",
        f"""SELECT {choice}, min(line) AS line,
            unnest(coalesce(list(DISTINCT pattern_id) FILTER (score = 1), ['unclassified'])) AS pattern_id
        {rows} GROUP BY {choice} HAVING count(DISTINCT pattern_id) = count(DISTINCT (pattern_id, score))""",
    )
