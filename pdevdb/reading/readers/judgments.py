"""Tables with one judgment a row, and the rating sheet, which has one KWIC a row."""

from pdevdb.reading.cells import Cells
from pdevdb.reading.kinds import pattern_in, tagger_in
from pdevdb.reading.options import Scale
from pdevdb.reading.readers.kwics import EXPLOITATIONS, TAGGER, kwic_columns, stage_kwics, stage_tags, tag
from pdevdb.store import quote_text

_ANY_SCALE = (-1e9, 1e9)


def score(cells: Cells, column: str | int, scale: Scale | None, *, whole: bool = False) -> str:
    """SQL for a rating. Without a scale, a fault of its own, the cell is still checked but nothing is taken."""
    remedy = "Correct it, or leave the cell empty for no rating. If the scale is wrong, give --scale."
    value = cells.number(column, scale or _ANY_SCALE, remedy, whole=whole)
    return value if scale else "NULL::DOUBLE"


def _kwic_ids(cells: Cells) -> dict[str, str]:
    return {"lemma": cells.id("lemma"), "kwic_id": cells.id("kwic_id")}


def read_kwics(cells: Cells) -> None:
    ids, facts = _kwic_ids(cells), kwic_columns(cells)
    stage_kwics(cells.batch, cells.select(ids | facts), facts)
    cells.stage_extras(ids)


def read_ratings(cells: Cells) -> None:
    ids = _kwic_ids(cells) | {"pattern_id": cells.id("pattern_id"), "annotator": cells.id("annotator")}
    facts = kwic_columns(cells)
    cells.stage("rating", ids | {"score": score(cells, "score", cells.scale())}, "score IS NOT NULL")
    stage_kwics(cells.batch, cells.select(ids | facts), facts)
    cells.stage_extras(ids)


def read_sheet(cells: Cells) -> None:
    ids, facts, scale = _kwic_ids(cells) | {"annotator": cells.id("annotator")}, kwic_columns(cells), cells.scale()
    headings = {n: pattern for n, name in enumerate(cells.table.header) if (pattern := pattern_in(name))}
    patterns, scores = list(map(quote_text, headings.values())), [score(cells, index, scale) for index in headings]
    best = tag(cells, "best")
    cells.stage("rating", ids | {"pattern_id": patterns, "score": scores}, "score IS NOT NULL")
    stage_tags(cells.batch, cells.select(ids | {"tag": best}))
    stage_kwics(cells.batch, cells.select(ids | facts), facts)
    cells.stage_extras(ids)


def read_best(cells: Cells) -> None:
    """An annotator's rows for a KWIC are one choice of several patterns."""
    ids, facts = _kwic_ids(cells) | {"annotator": cells.id("annotator", TAGGER)}, kwic_columns(cells)
    column = "best" if cells.has("best") else "pattern_id"
    first_line = "SELECT * REPLACE (min(line) OVER (PARTITION BY lemma, kwic_id, annotator) AS line)"
    if cells.has("exploitation"):
        names = EXPLOITATIONS | {name: name for name in EXPLOITATIONS.values()}
        exploitation = cells.choice("exploitation", names, f"Write one of {', '.join(EXPLOITATIONS.values())}.")
        ids["pattern_id"] = cells.id(column)
        rows = cells.select(ids | {"exploitation": exploitation})
        cells.batch.stage("best_pattern", f"{first_line} FROM ({rows})")
    else:
        stage_tags(cells.batch, f"{first_line} FROM ({cells.select(ids | {'tag': tag(cells, column)})})")
    stage_kwics(cells.batch, cells.select(ids | facts), facts)
    cells.stage_extras(ids)


def read_taggers(cells: Cells) -> None:
    """A row for each KWIC, and a column of best patterns for each annotator."""
    ids, facts = _kwic_ids(cells), kwic_columns(cells)
    columns = {n: annotator for n, name in enumerate(cells.table.header) if (annotator := tagger_in(name))}
    choices = {"annotator": list(map(quote_text, columns.values())), "tag": [tag(cells, n) for n in columns]}
    stage_tags(cells.batch, cells.select(ids | choices))
    stage_kwics(cells.batch, cells.select(ids | facts), facts)
    cells.stage_extras(ids)


def read_entailment(cells: Cells) -> None:
    a, b = cells.id("pattern_a"), cells.id("pattern_b")
    cells.refuse("pattern_b", f"{a} = {b}", "pattern {} is paired with itself", "Correct the pair, or delete the row.")
    value = cells.number("mutual_entailment", (0, 1), "Write 0 for no and 1 for yes, or leave it empty if unknown.")
    lemma, annotator = cells.id("lemma"), cells.id("annotator")
    # natural_key() is slow, and needless for two plain numbers.
    numbers = f"strlen({a}) < 9 AND strlen({b}) < 9 AND regexp_full_match({a} || ' ' || {b}, '[1-9]\\d* [1-9]\\d*')"
    in_order = f"if({numbers}, {a}::INTEGER < {b}::INTEGER, natural_key({a}) < natural_key({b}))"
    first, second = f"if({in_order}, {a}, {b})", f"if({in_order}, {b}, {a})"
    ids = {"lemma": lemma, "pattern_b": second, "annotator": annotator}
    cells.stage("entailment", ids | {"pattern_a": first, "mutual_entailment": value}, "mutual_entailment IS NOT NULL")
    cells.stage_extras(ids | {"pattern_id": first})


def read_extras(cells: Cells) -> None:
    ids = {name: cells.optional_id(name) for name in ("kwic_id", "pattern_id", "pattern_b", "annotator")}
    cells.refuse("name", f"{cells.cell('name')} IS NULL", "the cell is empty", "Fill it in, or delete the row.")
    columns = {"lemma": cells.id("lemma"), "name": cells.cell("name"), "value": cells.cell("value")}
    cells.stage("extra_value", ids | columns, "value IS NOT NULL")
