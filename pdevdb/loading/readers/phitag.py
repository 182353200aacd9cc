"""PhiTag: a folder of uses, senses, instances (a use paired with a sense) and judgments of the instances."""

import html
import re
import unicodedata

from pdevdb.loading.cells import Cells
from pdevdb.loading.faults import unreadable

_ENTITY = re.compile(r"&#?\w+;")


def _keep(cells: Cells, query: str) -> str:
    """Store rows for the readers of the folder's other files."""
    name = cells.batch.shared[f"{cells.table.kind.name} {cells.table.path.resolve().parent}"] = cells.batch.temporary(
        query
    )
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
        unicodedata.normalize("NFC", _ENTITY.sub(lambda entity: html.unescape(entity[0]), part))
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
    cells.join(f"""
        SELECT line, min((lemma, kwic_id, pattern_id)) AS meant, count(DISTINCT (lemma, kwic_id, pattern_id)) AS n_meant
        FROM (
            SELECT line, unnest(parts) AS kwic_id, unnest(list_reverse(parts)) AS pattern_id
            FROM (SELECT line, regexp_split_to_array({pair}, ' *, *') AS parts FROM {cells.name}) WHERE len(parts) = 2
        )
        JOIN (SELECT lemma, kwic_id FROM {uses}) USING (kwic_id)
        SEMI JOIN {senses} USING (lemma, pattern_id)
        GROUP BY line""")
    remedy = "Give a dataID of uses.tsv and a senseID of senses.tsv, of one lemma and with a comma between them."
    cells.refuse("data_ids", "meant IS NULL", "{} is not a use and one of its lemma's senses", remedy)
    cells.refuse(
        "data_ids", "n_meant > 1", "{} can be read as more than one use and sense", "Give the uses unique ids."
    )
    numbers = f"list_sort([try_cast(label AS DOUBLE) FOR label IN string_split({labels}, ',')])"
    is_scale = f"len(list_distinct({numbers})) > 1 AND isfinite({numbers}[-1]) AND isfinite({numbers}[1])"
    cells.refuse(
        "label_set", f"({is_scale}) IS NOT TRUE", "{} is not a list of numbers", "List the scale, as in 5,4,3,2,1."
    )
    ids = {"lemma": "meant[1]", "kwic_id": "meant[2]", "pattern_id": "meant[3]"}
    facts = {"instance": cells.id("instance_id"), "labels": numbers, "non_label": cells.cell("non_label")}
    instances = _keep(
        cells, f"SELECT min(line) AS line, * EXCLUDE (line) FROM ({cells.select(ids | facts)}) GROUP BY ALL"
    )
    repeated = f"FROM {instances} QUALIFY count(*) OVER (PARTITION BY instance) > 1"
    if cells.batch.refuse(
        f"SELECT origin, line, instance {repeated}",
        "instanceID",
        "{} stands for two instances",
        "Give each its own id.",
    ):
        cells.db.execute(f"DELETE FROM {instances} WHERE instance IN (SELECT instance {repeated})")
    cells.stage_extras(ids)


def read_judgments(cells: Cells) -> None:
    instances, batch = _kept(cells, "instances"), cells.batch
    label, annotator = cells.cell("label"), cells.id("annotator")
    cells.join(f"""SELECT judged.line, known.* EXCLUDE (origin, line) FROM {cells.name} AS judged
        JOIN {instances} AS known ON instance = {cells.id("instance_id")}""")
    remedy = "Correct the id, or mend that instance."
    cells.refuse(
        "instance_id",
        f"instance IS NULL AND {cells.cell('instance_id')} IS NOT NULL",
        "{} is not among the sound rows of instances.tsv",
        remedy,
    )
    score = f"if({label} IS DISTINCT FROM non_label, try_cast({label} AS DOUBLE), NULL)"
    stray = f"instance IS NOT NULL AND {label} IS DISTINCT FROM coalesce(non_label, '-') AND {label} <> 'NA' AND list_contains(labels, {score}) IS NOT TRUE"
    cells.refuse(
        "label", stray, "{} is not in the instance's label_set", "Correct it, or write the non_label for no judgment."
    )
    ids = {name: name for name in ("lemma", "kwic_id", "pattern_id")} | {"annotator": annotator}
    judged = cells.select(
        ids | {"score": score, "low": "labels[1]", "high": "labels[-1]", "n": "len(labels)"}, "score IS NOT NULL"
    )
    is_choice = "low = 0 AND high = 1 AND n = 2"
    for low, high in cells.db.execute(
        f"SELECT DISTINCT low, high FROM ({judged}) WHERE NOT ({is_choice}) ORDER BY ALL"
    ).fetchall():
        if batch.declare_scale(cells.origin, (low, high)):
            rows = f"SELECT * EXCLUDE (low, high, n) FROM ({judged}) WHERE NOT ({is_choice}) AND low = ? AND high = ?"
            batch.stage("rating", rows, low, high)
    _stage_choices(cells, f"FROM ({judged}) WHERE {is_choice}")
    cells.stage_extras(ids, "value <> '-'")


def _stage_choices(cells: Cells, rows: str) -> None:
    """The senses labelled 1 are the annotator's best patterns. If all are 0, the use is unclassified."""
    torn = f"SELECT origin, max(line), pattern_id FROM ({rows}) GROUP BY origin, lemma, kwic_id, annotator, pattern_id HAVING min(score) < max(score)"
    cells.batch.refuse(
        torn, "label", "the annotator gave the sense {} both 0 and 1 for this use", "Delete one of the two rows."
    )
    cells.batch.stage(
        "best_pattern",
        f"""SELECT origin, min(line) AS line, lemma, kwic_id, annotator,
            unnest(coalesce(list(DISTINCT pattern_id) FILTER (score = 1), ['unclassified'])) AS pattern_id
        FROM ({rows}) GROUP BY origin, lemma, kwic_id, annotator
        HAVING count(DISTINCT pattern_id) = count(DISTINCT (pattern_id, score))""",
    )
