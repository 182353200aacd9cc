"""Concordances: a line with its left context, node and right context, and perhaps a CPA tag."""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from pdevdb.loading.batch import Batch
from pdevdb.loading.cells import Cells, clean
from pdevdb.loading.faults import LoadError, unreadable
from pdevdb.loading.options import LoadOptions
from pdevdb.loading.readers.kwics import TAGGER, stage_tags, tag
from pdevdb.loading.table import Table, open_tables

SENTENCE_MARK = r"\s*(?:</?[sp]>\s*)+"  # Sketch Engine leaves </s><s> in the text.


class Line(NamedTuple):
    line: int
    lemma: str
    pattern: str | None  # The tag as written.
    left: str
    node: str
    right: str
    reference: str | None


def concordance_lines(path: Path, options: LoadOptions) -> Iterator[Line]:
    """Stream a concordance in the file's order. A file that is not one raises UnknownTableError before any line."""
    for table in open_tables(path, options, options.kind):
        if isinstance(table, LoadError):
            raise table
        if table.kind.name != "concordance":
            cause = f"this is a table of {table.kind.name}, not a concordance"
            raise unreadable(table.grid.name, cause, "A concordance has the columns left, node and right.")
        lemma = options.lemma or _named_lemma(table)
        for line, cells in table.records():
            left, node, right = (_tidy(cells[name]) for name in ("left", "node", "right"))
            if not (own_lemma := _tidy(cells.get("lemma", lemma or ""))):
                raise unreadable(table.grid.name, "the line has no lemma", "Add a lemma column, or give --lemma.", line)
            if not node:
                raise unreadable(table.grid.name, "the target word is missing", "Fill it in, or delete the row.", line)
            pattern = cells.get("best", cells.get("pattern_id", "")).strip()
            yield Line(line, own_lemma, pattern or None, left, node, right, cells.get("reference", "").strip() or None)


def _tidy(text: str) -> str:
    text = re.sub(SENTENCE_MARK, " ", text) if "<" in text else text
    return unicodedata.normalize("NFC", text).replace("\xa0", " ").strip()


def _named_lemma(table: Table) -> str | None:
    return None if table.has_header else table.path.stem


def read_concordance(cells: Cells) -> None:
    table = cells.table
    columns = {
        "lemma": cells.id("lemma", _named_lemma(table)),
        "annotator": cells.id("annotator", TAGGER),
        "tag": tag(cells, "best" if cells.has("best") else "pattern_id"),
        "reference": cells.cell("reference"),
    }
    for name in ("left", "node", "right"):
        columns[name] = clean(f"regexp_replace({cells.cell(name)}, '{SENTENCE_MARK}', ' ', 'g')")
    cells.refuse("node", f"{columns['node']} IS NULL", "the target word is missing", "Fill it in, or delete the row.")
    columns["left"], columns["right"] = (
        f"coalesce({columns['left']} || ' ', '')",
        f"coalesce(' ' || {columns['right']}, '')",
    )
    given_id = cells.id("kwic_id") if cells.has("kwic_id") else "NULL::VARCHAR"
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
    batch.stage(
        "kwic",
        f"""SELECT origin, line, lemma, kwic_id, reference, concat("left", node, "right") AS text,
            length("left") AS target_start, target_start + length(node) AS target_end FROM {lines}""",
    )
    return lines
