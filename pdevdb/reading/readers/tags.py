"""CPA tags: what a cell of best patterns says, in the ways that people and tools write one."""

import re
from collections.abc import Collection

from pdevdb.reading.batch import Batch, by_column
from pdevdb.reading.cell_sql import EMPTY_MARKS, is_digit
from pdevdb.reading.cells import Cells

TAGGER = "lexicographer"  # The annotator of tags that name none.
EXPLOITATIONS = {"a": "anomalous", "c": "coercion", "f": "figurative", "s": "syntax"}

Tag = tuple[str, str | None]  # A pattern and its exploitation.

_NO_TAG = {*EMPTY_MARKS, "", "n.a.", "character(0)", "set()"}
_NO_TAG |= {"no label", "(no label)", "unlabeled", "unlabelled", "untagged"}
_SEPARATOR = "[,;|\N{FULLWIDTH COMMA}\N{FULLWIDTH SEMICOLON}\N{IDEOGRAPHIC COMMA}]"
_OWN_MEANING = dict.fromkeys(("u", "unclassified", "unclassifiable"), "unclassified")
_OWN_MEANING |= dict.fromkeys(("x", "not_this_verb", "not this verb"), "not_this_verb")
_EXPLOITED = re.compile(r"(\d[\d.]*)\.([acfs])", re.IGNORECASE)
# Python's, JSON's, R's and PostgreSQL's lists, and Label Studio's choices.
_LIST = re.compile(r"""(?:\{\s*["']choices["']\s*:\s*(?=\[)|c|list)?[\[({](?P<items>[^\[\]{}]*)[\])}]\s*\}?""")
_QUOTED = re.compile(r""""([^"]*)"|'([^']*)'""")
_SENSE_NUMBER = re.compile(r"(?!(?:[ux]|other)#)[^\d#]+(?:#[nvars])?#\d+|#[^#]+")  # As in sow#v#1, which is no list.
_IN_DOUBT = re.compile(
    r".*\?|none|\d[\d.]*(?: *[/+&] *| or | and | )\d.*|\d+:\d+"  # Notes such as `1 or 2`, and R's range.
    r"|\d[\d.]*(?: *[\^~\\·] *|::)\d[\d.]*|\d[\d.]*\.[acfs] \d.*|\d[\d.]* [ux]"  # Lists, or perhaps not.
    r"|-\d+|<none>"  # Codes for no label, or for no pattern.
    r"""|[\[{]\s*[\[{]?\s*["'\d].*"""  # A list of something other than labels.
    r"|can(?:not|.t)[ _](?:decide|tell)|undecided|unsure|not[ _]sure|don.t[ _]know|skip(?:ped)?",
    re.IGNORECASE,
)


def parse_tags(cell: str) -> list[Tag] | None:
    """Return the tags that a cell lists; None if its meaning is not sure."""
    if cell.lower() in _NO_TAG:
        return []
    items = [item.strip() for item in _items(cell)]
    if any(map(_IN_DOUBT.fullmatch, items)):
        return None
    return list(dict.fromkeys(_one_tag(item) for item in items if item.lower() not in _NO_TAG))


def _items(cell: str) -> list[str]:
    listed = _LIST.fullmatch(cell)
    if listed and not _QUOTED.sub("", listed["items"]).strip(", "):
        return [double or single for double, single in _QUOTED.findall(listed["items"])]
    if listed and not re.search(r"""["'()]""", listed["items"]):
        is_numbers = re.fullmatch(r"[\d. ]+", listed["items"])  # NumPy prints [1. 3.]
        items = re.split(" " if is_numbers else "[,;|]", listed["items"])
        return [re.sub(r"\.0?$", "", item.strip()) for item in items]
    if cell.startswith(("[", "{")) or re.fullmatch(r"\D*\bnone of\b\D*", cell, re.IGNORECASE):
        return [cell]
    items = re.split(_SEPARATOR, cell)
    # doccano joins labels with #.
    return [part for item in items for part in ([item] if _SENSE_NUMBER.fullmatch(item.strip()) else item.split("#"))]


def _one_tag(item: str) -> Tag:
    item = re.sub("^pattern[ _]", "", item, flags=re.IGNORECASE)
    exploited = _EXPLOITED.fullmatch(item)
    if exploited:
        return exploited[1], EXPLOITATIONS[exploited[2].lower()]
    return _OWN_MEANING.get(item.lower(), item), None


def parse_all(batch: Batch, cells: Collection[str]) -> dict[str, list[Tag] | None]:
    """Parse each cell. A label that the user has named, or that is a pattern's id, is one tag however it looks."""
    parsed = {cell: parse_tags(cell) for cell in cells}
    named = {label.lower() for label in (*batch.options.unclassified, *batch.options.real_pattern)}
    not_single = [cell for cell, tags in parsed.items() if tags is None or len(tags) > 1]
    whole = [cell for cell in cells if cell.lower() in named and parsed[cell] != [("not_this_verb", None)]]
    for table in batch.stored_and_staged("pattern") if not_single else ():
        defined = {pattern for (pattern,) in batch.db.execute(f"SELECT DISTINCT pattern_id FROM {table}").fetchall()}
        whole += defined.intersection(not_single)
    return parsed | {cell: [(cell, None)] for cell in whole}


def tag(cells: Cells, column: str | int) -> str:
    """Return SQL for a cell of tags. A note such as `1 or 2` is a fault, or it would count as a pattern."""
    cell = cells.cell(column)
    if not cells.heading(column):
        return cell
    cells.blank_missing(column)
    query = f"SELECT DISTINCT {cell} FROM {cells.rows} WHERE NOT {is_digit(cell)}"
    parsed = parse_all(cells.batch, [text for (text,) in cells.db.execute(query).fetchall()])
    in_doubt = [text for text, tags in parsed.items() if tags is None]
    if in_doubt:
        with cells.db.registered("given", {"cell": in_doubt}):
            listed = cells.batch.temporary("FROM given")
        remedy = (
            "Write a pattern's number, 1, 2 for two patterns, or u if none fits; or leave the cell empty. "
            "--unclassified LABEL says that a label means none fits, and --missing LABEL that it means no choice."
        )
        cells.refuse(column, f"{cell} IN (FROM {listed})", "{} is not a tag", remedy)
    return cells.optional_id(column, allow_missing=True)


def stage_tags(batch: Batch, rows: str, exploitation: str = "NULL") -> None:
    """Stage tags as best patterns. The rows have origin, line, lemma, kwic_id, annotator and tag.

    `exploitation` is SQL for that of a tag which has none of its own.
    """
    rows = batch.temporary(rows)
    distinct = batch.db.execute(f"SELECT DISTINCT tag FROM {rows} WHERE tag IS NOT NULL").fetchall()
    parsed = parse_all(batch, [cell for (cell,) in distinct])
    # A cell in doubt gets here only from a format that has no list of tags, and is then its own label.
    meanings = [(cell, *one) for cell, tags in parsed.items() for one in ([(cell, None)] if tags is None else tags)]
    if meanings:
        with batch.db.registered("meanings", by_column("tag pattern_id own", meanings)):
            batch.stage(
                "best_pattern",
                f"""SELECT origin, line, lemma, kwic_id, annotator, pattern_id,
                    coalesce(own::VARCHAR, {exploitation}) AS exploitation
                FROM {rows} JOIN meanings USING (tag)""",
            )
    batch.drop(rows)
