"""The ontology of semantic types, as a table or as nested JSON, and the aliases of semlabels."""

import json
from collections.abc import Iterator

from pdevdb.notation import normalise_label
from pdevdb.reading.batch import Batch
from pdevdb.reading.cell_sql import MISSING
from pdevdb.reading.cells import Cells
from pdevdb.reading.faults import shown, unreadable
from pdevdb.reading.sources import Source
from pdevdb.reading.text import whole_file

_SHAPE = 'Write each type as {"term": "Human", "sub": [...]}.'


def _labels(cells: Cells, one: str, other: str) -> list[tuple[int, str, str | None]]:
    """Each row's line and its two labels, normalised."""
    found = []
    for _, line, *texts in cells.db.execute(cells.select({"one": one, "other": other})).fetchall():
        labels = [text and normalise_label(text) for text in texts]
        if "" in labels:
            cells.batch.fault(
                cells.origin, line, None, f"{shown(texts[labels.index('')])} is not a label", "Write it in words."
            )
        else:
            found.append((line, labels[0], labels[1]))
    return found


def read_types(cells: Cells) -> None:
    parent = cells.optional_id("parent", allow_missing=True)
    rows = _labels(cells, cells.id("type"), f"if(lower({parent}) IN {MISSING}, NULL, {parent})")
    _stage_types(cells.batch, cells.origin, rows)


def read_aliases(cells: Cells) -> None:
    rows = _labels(cells, cells.id("alias"), cells.id("label" if cells.has("label") else "to"))
    cells.batch.stage_rows("label_alias", cells.origin, "alias label", [row for row in rows if row[1] != row[2]])


def _stage_types(batch: Batch, origin: int, rows: list[tuple[int, str, str | None]]) -> None:
    """A parent is a type too, even if it has no row. A type that is its own parent is a root."""
    types = [(line, name, None if parent == name else parent) for line, name, parent in rows]
    parents = [(line, parent, None) for line, _, parent in rows if parent]
    batch.stage_rows("semantic_type", origin, "type parent", types + parents)


def read_json(batch: Batch, source: Source) -> None:
    name, lines = str(source.path), whole_file(source.path, batch.options.encoding)
    if not source.named and not any('"term"' in line.lower() for line in lines):
        batch.note(f"Passed over {name}: it is not an ontology of terms.")
        return
    # json gives no positions, but terms are met in the order of the text if each comes before its subtypes.
    places = (number for number, line in enumerate(lines, 1) for _ in range(line.lower().count('"term"')))
    try:
        rows = [(next(places, 1), *pair) for pair in _terms(name, json.loads("\n".join(lines)), None)]
    except json.JSONDecodeError as error:
        cause = f"this is not JSON ({error.msg.lower()}, at character {error.colno})"
        raise unreadable(name, cause, "Mend the brackets, quotes and commas there.", error.lineno) from None
    except RecursionError:
        raise unreadable(name, "the types are nested hundreds of levels deep", _SHAPE) from None
    _stage_types(batch, batch.add_origin(name, source), rows)
    source.read_as.append("ontology")
    source.n_rows += len(rows)


def _terms(file: str, nodes: object, parent: str | None) -> Iterator[tuple[str, str | None]]:
    for node in nodes if isinstance(nodes, list) else [nodes]:
        fields = {key.strip().lower(): value for key, value in node.items()} if isinstance(node, dict) else {}
        term = fields.get("term")
        label = normalise_label(term) if isinstance(term, str) else None
        if not label:
            raise unreadable(file, f"{shown(json.dumps(node))} has no term", _SHAPE)
        hidden = [key for key, value in fields.items() if key != "sub" and '"term":' in json.dumps(value)]
        if hidden:
            raise unreadable(file, f"the subtypes of {shown(term)} are under {shown(hidden[0])}", _SHAPE)
        yield label, parent
        yield from _terms(file, fields.get("sub") or [], label)


def refuse_circles(batch: Batch) -> None:
    """No type may be its own ancestor, and no alias may lead back to itself."""
    for table, child, above in (("semantic_type", "type", "parent"), ("label_alias", "alias", "label")):
        if table not in batch.staged:
            continue
        circular = batch.temporary(f"""
            WITH RECURSIVE link AS (
                SELECT {child} AS lower, {above} AS upper FROM new_{table}
                UNION SELECT {child}, {above} FROM {table}
                WHERE NOT {batch.options.replace}
                    OR {child} NOT IN (SELECT {child} FROM new_{table} WHERE {above} IS NOT NULL)
            ), reach AS (
                FROM link UNION SELECT reach.lower, link.upper FROM reach JOIN link ON link.lower = reach.upper
            ) SELECT lower FROM reach WHERE lower = upper""")
        rows = f"FROM new_{table} WHERE {child} IN (FROM {circular}) AND {above} IN (FROM {circular})"
        cause = f"the {child} {{}} leads back to itself through {{}}"
        if batch.refuse(f"SELECT origin, line, {child}, {above} {rows}", above, cause, "Break the circle."):
            batch.db.execute(f"DELETE {rows}")
