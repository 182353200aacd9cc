"""Concordances: a line with its left context, node and right context, and perhaps a CPA tag."""

import re
import unicodedata

from pdevdb.reading.batch import Batch
from pdevdb.reading.cells import Cells, clean
from pdevdb.reading.readers.kwics import TAGGER, stage_tags, tag
from pdevdb.reading.readers.same_lines import adopt_known_ids, keep_known_spacing

_SENTENCE_MARK = r"\s*(?:</?[sp]>\s*)+"  # Sketch Engine leaves </s><s> in the text.


def tidy(text: str) -> str:
    """One cell as `read_concordance` would store it, for lines that are streamed past the study."""
    text = re.sub(_SENTENCE_MARK, " ", text) if "<" in text else text
    return unicodedata.normalize("NFC", text).replace("\xa0", " ").strip()


def read_concordance(cells: Cells) -> None:
    table = cells.table
    columns = {
        "lemma": cells.id("lemma", None if table.has_header else table.path.stem),
        "annotator": cells.id("annotator", TAGGER),
        "tag": tag(cells, "best" if cells.has("best") else "pattern_id"),
        "reference": cells.cell("reference"),
    }
    for name in ("left", "node", "right"):
        columns[name] = clean(f"regexp_replace({cells.cell(name)}, '{_SENTENCE_MARK}', ' ', 'g')")
    cells.refuse("node", f"{columns['node']} IS NULL", "the target word is missing", "Fill it in, or delete the row.")
    columns["left"], columns["right"] = (
        f"coalesce({columns['left']} || ' ', '')",
        f"coalesce(' ' || {columns['right']}, '')",
    )
    given_id = cells.optional_id("kwic_id") if cells.has("kwic_id") else "NULL::VARCHAR"
    lines = stage_lines(cells.batch, cells.select(columns | {"given_id": given_id}))
    stage_tags(cells.batch, f"SELECT origin, line, lemma, kwic_id, annotator, tag FROM {lines}")
    if cells.extra_columns():
        cells.join(f"SELECT line, kwic_id FROM {lines}")
        cells.stage_extras({"lemma": columns["lemma"], "kwic_id": "kwic_id", "annotator": cells.cell("annotator")})
    cells.batch.drop(lines)


def stage_lines(batch: Batch, query: str) -> str:
    """Stage lines as KWICs, and give a temporary table of them with their kwic_id. Left and right hold the spaces.

    A line without an id is known by its content, so that it is the same KWIC in any file and at any place in it.
    """
    lines = batch.temporary(f"""
        SELECT *, coalesce(given_id, digest || if(copy > 1, '-' || copy, '')) AS kwic_id FROM (
            SELECT *, row_number() OVER (PARTITION BY lemma, digest, annotator ORDER BY tag, line) AS copy
            FROM (SELECT *, md5(concat_ws(chr(9), "left", node, "right", reference))[:12] AS digest FROM ({query}))
        ) ORDER BY line""")
    keep_known_spacing(batch, lines)
    adopt_known_ids(batch, lines)
    batch.stage(
        "kwic",
        f"""SELECT origin, line, lemma, kwic_id, reference, concat("left", node, "right") AS text,
            length("left") AS target_start, target_start + length(node) AS target_end FROM {lines}""",
    )
    return lines
