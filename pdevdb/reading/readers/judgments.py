"""Tables of KWICs, of best patterns, of entailment judgments, and of other cells."""

from pdevdb.reading import cell_sql
from pdevdb.reading.cells import Cells
from pdevdb.reading.columns import tagger_in
from pdevdb.reading.readers.kwics import kwic_columns, kwic_ids, stage_kwics
from pdevdb.reading.readers.raters import has_names, number_raters
from pdevdb.reading.readers.tags import EXPLOITATIONS, TAGGER, stage_tags, tag
from pdevdb.store import quote_text


def read_kwics(cells: Cells) -> None:
    ids = kwic_ids(cells)
    facts = kwic_columns(cells)
    stage_kwics(cells, cells.select(ids | facts), facts)
    cells.stage_extras(ids)


def read_best(cells: Cells) -> None:
    """Read best patterns. An annotator's rows for a KWIC are one choice of several patterns."""
    ids = kwic_ids(cells)
    column = "best" if cells.has("best") else "pattern_id"
    if not has_names(cells) and (cells.has("annotator") or _has_votes(cells, ids, column)):
        ids["annotator"] = number_raters(cells, ids)
    else:
        ids["annotator"] = cells.id("annotator", TAGGER)
    facts = kwic_columns(cells)
    exploitation = {"exploitation": read_exploitation(cells)}
    at_first_line = "SELECT * REPLACE (min(line) OVER (PARTITION BY origin, lemma, kwic_id, annotator) AS line)"
    if cells.table.is_exported:
        rows = cells.select(ids | exploitation | {"pattern_id": cells.id(column)})
        cells.batch.stage("best_pattern", f"{at_first_line} FROM ({rows})")
    else:
        rows = cells.select(ids | exploitation | {"tag": tag(cells, column)})
        stage_tags(cells.batch, f"{at_first_line} FROM ({rows})", "exploitation")
    stage_kwics(cells, cells.select(ids | facts), facts)
    cells.stage_extras(ids)


def read_exploitation(cells: Cells) -> str:
    if not cells.has("exploitation"):
        return "NULL::VARCHAR"
    names = EXPLOITATIONS | {name: name for name in EXPLOITATIONS.values()}
    return cells.choice("exploitation", names, f"Write one of {', '.join(EXPLOITATIONS.values())}.")


def _has_votes(cells: Cells, ids: dict[str, str], column: str) -> bool:
    """Tell the votes of several people, such as 1, 1 and 2 for one KWIC, from one person's rows or copies of them."""
    counts = f"""
        SELECT origin, {ids["lemma"]} AS lemma, {ids["kwic_id"]} AS kwic_id, {cells.cell(column)} AS tag, count(*) AS n
        FROM {cells.rows} WHERE tag IS NOT NULL GROUP BY ALL"""
    uneven = f"SELECT 1 FROM ({counts}) GROUP BY origin, lemma, kwic_id HAVING min(n) < max(n)"
    return bool(cells.db.value(f"SELECT EXISTS ({uneven})"))


def read_taggers(cells: Cells) -> None:
    """Read a row for each KWIC, with a column of best patterns for each annotator."""
    ids = kwic_ids(cells)
    facts = kwic_columns(cells)
    headings = {index: tagger_in(name) for index, name in enumerate(cells.table.header)}
    taggers = {index: quote_text(name) for index, name in headings.items() if name}
    choices = {"annotator": list(taggers.values()), "tag": [tag(cells, index) for index in taggers]}
    stage_tags(cells.batch, cells.select(ids | choices))
    stage_kwics(cells, cells.select(ids | facts), facts)
    cells.stage_extras(ids)


def ordered_pair(cells: Cells) -> tuple[str, str]:
    """Return SQL for the columns pattern_a and pattern_b, in natural order."""
    a, b = cells.id("pattern_a"), cells.id("pattern_b")
    cells.refuse("pattern_b", f"{a} = {b}", "pattern {} is paired with itself", "Correct the pair, or delete the row.")
    reversed_pairs = cells.batch.temporary(cell_sql.reversed_pairs(a, b, cells.rows))
    if not cells.batch.size(reversed_pairs):
        return a, b
    is_reversed = f"({a}, {b}) IN (SELECT pattern_a, pattern_b FROM {reversed_pairs})"
    return f"if({is_reversed}, {b}, {a})", f"if({is_reversed}, {a}, {b})"


def read_entailment(cells: Cells) -> None:
    first, second = ordered_pair(cells)
    # A 0 that means "cannot decide" among the ratings of the same load still means no here.
    cells.blank_missing("mutual_entailment", but=("0", "1"))
    remedy = "Write 0 for no and 1 for yes, or leave it empty if unknown."
    value = cells.number("mutual_entailment", (0, 1), remedy)
    ids = {"lemma": cells.id("lemma"), "pattern_b": second, "annotator": cells.id("annotator")}
    cells.stage("entailment", ids | {"pattern_a": first, "mutual_entailment": value}, "mutual_entailment IS NOT NULL")
    cells.stage_extras(ids | {"pattern_id": first})


def read_extras(cells: Cells) -> None:
    ids = {name: cells.optional_id(name) for name in ("kwic_id", "pattern_id", "pattern_b", "annotator")}
    cells.refuse("name", f"{cells.cell('name')} IS NULL", "the cell is empty", "Fill it in, or delete the row.")
    columns = {"lemma": cells.id("lemma"), "name": cells.cell("name"), "value": cells.cell("value")}
    cells.stage("extra_value", ids | columns, "value IS NOT NULL")
