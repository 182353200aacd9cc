"""Tables of ratings: one a row, several of one pattern a row, or a sheet with one KWIC a row."""

import re
from functools import partial

from pdevdb.reading.cell_sql import MISSING, Selection, is_among
from pdevdb.reading.cells import Cells
from pdevdb.reading.columns import NUMBERED_RATING, pattern_in
from pdevdb.reading.options import Scale
from pdevdb.reading.readers.kwics import kwic_columns, kwic_ids, stage_kwics
from pdevdb.reading.readers.raters import ANONYMOUS, declare_anonymous, has_names, number_raters
from pdevdb.reading.readers.tags import stage_tags, tag
from pdevdb.reading.readers.workbooks import note_shown, refuse_stray_answers
from pdevdb.reading.unlisted import note_listed
from pdevdb.store import quote_text

_ANY_SCALE = (-1e9, 1e9)
_SCORE_LIST = r"c?[\[({].*[\])}]|.*\d,? +\d.*|.*\d *[;|] *\d.*|\d+(,\d+){2,}"  # But 3,5 has a decimal comma.


def score(cells: Cells, column: str | int, scale: Scale | None, *, whole: bool = False) -> str:
    """Return SQL for a rating. Without a scale, a fault of its own, the cell is checked but nothing is taken."""
    cells.blank_missing(column)
    allowed = scale or _ANY_SCALE
    value = cells.number(column, allowed, partial(_off_scale_remedy, allowed), whole=whole)
    return value if scale else "NULL::DOUBLE"


def _off_scale_remedy(scale: Scale, values: list[str]) -> str:
    """Word the remedy. A wider scale would make a code for "cannot decide" the worst or the best rating."""
    remedy = "Correct it, or leave the cell empty for no rating."
    numbers = [float(value) for value in values if re.fullmatch(r"-?\d+(\.\d+)?", value)]
    too_high = [number for number in numbers if number > scale[1] and set(f"{number:g}") != {"9"}]
    goes_on = {scale[1] + 1, scale[1] + 2} <= set(numbers)  # --missing would then drop the best ratings.
    if len(values) <= 3 and not goes_on:
        codes = [value if re.fullmatch(r"[\w.-]+", value) else f'"{value}"' for value in values]
        options = " ".join(f"--missing {code}" for code in codes)
        remedy += f' If it is a code for no rating, such as "cannot decide", add {options}.'
    if too_high or len(values) > 3:
        remedy += " If the scale is wrong, give --scale."
    return remedy


def are_filled(cells: Cells, columns: list[int]) -> Selection:
    """Return SQL for whether each of a row's cells is listed, in a table with a column for each rating."""
    codes = cells.batch.options.missing
    tests = []
    for cell in map(cells.cell, columns):
        is_code = is_among(cell, codes) if codes else "false"
        tests.append(f"(lower({cell}) NOT IN {MISSING} OR {is_code})")
    return {"listed": tests}


def read_ratings(cells: Cells) -> None:
    ids = kwic_ids(cells) | {"pattern_id": cells.id("pattern_id")}
    if has_names(cells):
        ids["annotator"] = cells.id("annotator")
    else:
        _split_score_lists(cells)
        ids["annotator"] = number_raters(cells, ids, "line, item")
    facts = kwic_columns(cells)
    note_listed(cells, ids)
    cells.stage("rating", ids | {"score": score(cells, "score", cells.scale())}, "score IS NOT NULL")
    stage_kwics(cells, cells.select(ids | facts), facts)
    cells.stage_extras(ids)


def _split_score_lists(cells: Cells) -> None:
    """Give each rating of a cell such as `[4, 5, 4]` a row, with its place in the column `item`."""
    cell = cells.cell("score")
    items = rf"regexp_split_to_array(regexp_replace({cell}, '^c?[\[({{] *| *[\])}}]$', '', 'g'), '[ ,;|]+')"
    scores = f"if(regexp_full_match({cell}, '{_SCORE_LIST}'), {items}, [{cell}])"
    cells.rows = f"""(
        SELECT * EXCLUDE (scores) REPLACE (nullif(unnest(scores), '') AS {cell}), generate_subscripts(scores, 1) AS item
        FROM (SELECT *, {scores} AS scores FROM {cells.rows}))"""


def read_wide_ratings(cells: Cells) -> None:
    """Read a row for each KWIC and pattern, with the columns `Rating 1`, `Rating 2` and so on."""
    ids = kwic_ids(cells) | {"pattern_id": cells.id("pattern_id")}
    facts = kwic_columns(cells)
    scale = cells.scale()
    matches = {index: NUMBERED_RATING.fullmatch(name) for index, name in enumerate(cells.table.header)}
    named = {index: match[0] for index, match in matches.items() if match and not match["unnamed"]}
    unnamed = [index for index, match in matches.items() if match and match["unnamed"]]
    if named and unnamed:  # Each `Rater 1` then holds the name of whoever gave its `Rating 1`.
        raters = _raters_beside(cells, matches)
    elif named:
        raters = {index: quote_text(name) for index, name in named.items()}
    else:
        raters = {index: quote_text(f"{ANONYMOUS}{place}") for place, index in enumerate(unnamed, 1)}
        declare_anonymous(cells, len(unnamed))
    rated: Selection = {**ids, "annotator": list(raters.values())}
    note_listed(cells, rated, are_filled(cells, list(raters)))
    scores = [score(cells, index, scale) for index in raters]
    cells.stage("rating", {**rated, "score": scores}, "score IS NOT NULL")
    stage_kwics(cells, cells.select(ids | facts), facts)
    cells.stage_extras(ids)


def _raters_beside(cells: Cells, matches: dict[int, re.Match[str] | None]) -> dict[int, str]:
    """Return SQL for the annotator of each column of ratings, from the column of names with the same number."""
    name_columns = {match["number"]: index for index, match in matches.items() if match and not match["unnamed"]}
    raters = {}
    for index, match in matches.items():
        if match and match["unnamed"]:
            name_column = name_columns.get(match["number"])
            name = "NULL::VARCHAR" if name_column is None else cells.optional_id(name_column)
            is_nameless = f"{name} IS NULL AND lower({cells.cell(index)}) NOT IN {MISSING}"
            cells.refuse(index, is_nameless, "the rating {} has no rater beside it", "Fill in the rater.")
            raters[index] = name
    return raters


def read_sheet(cells: Cells) -> None:
    ids = kwic_ids(cells)
    ids["annotator"] = cells.id("annotator") if has_names(cells) else number_raters(cells, ids)
    facts = kwic_columns(cells)
    headings = {index: pattern_in(name) for index, name in enumerate(cells.table.header)}
    patterns = {index: quote_text(pattern) for index, pattern in headings.items() if pattern}
    scale = cells.scale() if patterns else None
    rated: Selection = {**ids, "pattern_id": list(patterns.values())}
    if patterns:
        note_listed(cells, rated, are_filled(cells, list(patterns)))
    scores = [score(cells, index, scale) for index in patterns]
    best = tag(cells, "best")
    refuse_stray_answers(cells)
    if patterns:
        cells.stage("rating", {**rated, "score": scores}, "score IS NOT NULL")
    stage_tags(cells.batch, cells.select(ids | {"tag": best}))
    stage_kwics(cells, cells.select(ids | facts), facts)
    cells.stage_extras(ids)
    cells.batch.extra_columns.pop("comment", None)  # It is expected here, and needs no note.
    note_shown(cells, ids["lemma"])
