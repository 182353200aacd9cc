"""Concordances: a line with its left context, node and right context, and perhaps a CPA tag."""

from pdevdb.reading.batch import Batch
from pdevdb.reading.cells import Cells
from pdevdb.reading.file_names import lemma_named_by, no_lemma
from pdevdb.reading.markup import marked_parts, tidied
from pdevdb.reading.readers.judgments import read_exploitation
from pdevdb.reading.readers.same_lines import adopt_known_ids, keep_known_spacing
from pdevdb.reading.readers.tags import TAGGER, stage_tags, tag


def read_concordance(cells: Cells) -> None:
    _read_lines(cells, [cells.cell(name) for name in ("left", "node", "right")], "node")


def read_sentences(cells: Cells) -> None:
    """Read whole sentences in which marks such as <coll> show the target."""
    _read_lines(cells, marked_parts(cells.cell("text")), "text")


def _read_lines(cells: Cells, parts: list[str], node_column: str) -> None:
    left, node, right = map(tidied, parts)
    columns = {
        "lemma": _lemma(cells),
        "annotator": cells.id("annotator", TAGGER),
        "tag": tag(cells, "best" if cells.has("best") else "pattern_id"),
        "exploitation": read_exploitation(cells),
        "reference": cells.cell("reference"),
        "left": f"coalesce({left} || ' ', '')",
        "node": node,
        "right": f"coalesce(' ' || {right}, '')",
        "given_id": cells.optional_id("kwic_id") if cells.has("kwic_id") else "NULL::VARCHAR",
    }
    remedy = "Fill it in, or delete the row."
    if node_column == "text":
        remedy = "Put it between <coll> and </coll>, or give each line a kwic_id."
    cells.refuse(node_column, f"{node} IS NULL", "the target word is missing", remedy)
    lines = stage_lines(cells.batch, cells.select(columns))
    tags = f"SELECT origin, line, lemma, kwic_id, annotator, tag, exploitation FROM {lines}"
    stage_tags(cells.batch, tags, "exploitation")
    if cells.extra_columns():
        cells.join(f"SELECT origin, line, kwic_id FROM {lines}", on="origin, line")
        cells.stage_extras({"lemma": columns["lemma"], "kwic_id": "kwic_id", "annotator": cells.cell("annotator")})
    cells.batch.drop(lines)


def _lemma(cells: Cells) -> str:
    """Return SQL for the lemma. A file without a header is named after it, unless --lemma gives it."""
    if cells.table.has_header or cells.batch.options.lemma:
        return cells.id("lemma")
    for table, source in cells.parts.values():
        if not lemma_named_by(table.path):
            cells.batch.report(no_lemma(table.path), source)
    lemma = cells.per_table(lambda table: lemma_named_by(table.path) or "")
    cells.discard(f"{lemma} = ''")
    return lemma


def stage_lines(batch: Batch, query: str) -> str:
    """Stage lines as KWICs, and give a temporary table of them with their kwic_id. Left and right hold the spaces.

    A line without an id is known by its content, so that it is the same KWIC in any file and at any place in it.
    """
    lines = batch.temporary(f"""
        SELECT *, coalesce(given_id, digest || if(copy > 1, '-' || copy, '')) AS kwic_id FROM (
            SELECT *, row_number() OVER (PARTITION BY origin, lemma, digest, annotator ORDER BY tag, line) AS copy
            FROM (SELECT *, md5(concat_ws(chr(9), "left", node, "right", reference))[:12] AS digest FROM ({query}))
        ) ORDER BY origin, line""")
    keep_known_spacing(batch, lines)
    adopt_known_ids(batch, lines)
    batch.stage(
        "kwic",
        f"""SELECT origin, line, lemma, kwic_id, reference, concat("left", node, "right") AS text,
            length("left") AS target_start, target_start + length(node) AS target_end FROM {lines}""",
    )
    return lines
