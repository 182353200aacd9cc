"""The tables of a dictionary: patterns and their examples."""

from pdevdb.reading.cells import Cells

_BRACKET = r"[\[{]"
_FLAGS = {"phrasal": "phrasal", "pv": "phrasal", "idiom": "idiom"}


def _ids(cells: Cells) -> dict[str, str]:
    return {"lemma": cells.id("lemma"), "pattern_id": cells.id("pattern_id")}


def read_patterns(cells: Cells) -> None:
    ids = _ids(cells)
    if not (cells.has("definition") or cells.table.is_exported):
        remedy = "Say which column is which, as in --column pattern=No --column definition=Pattern."
        cells.refuse("pattern_id", f"contains({ids['pattern_id']}, '[[')", "{} is a definition, not an id", remedy)
    remedy = "Write the pattern's share as a percentage, such as 12.5."
    columns = {
        "percent": cells.number("percent", (0, 100), remedy, unit="%"),
        "flag": cells.choice("flag", _FLAGS, "Write phrasal or idiom, or rename the column."),
        "definition": cells.text("definition"),
        "implicature": cells.text("implicature"),
    }
    example = cells.text("example")
    if not cells.table.is_exported:
        rows = cells.select(ids | columns)
        if cells.has("percent"):
            columns["percent"] = _as_percentage(cells, rows, columns["percent"])
        if cells.has("definition"):
            columns |= _with_glosses_moved(cells, rows, columns["definition"], columns["implicature"])
    cells.stage("pattern", ids | columns)
    if cells.has("example"):
        cells.stage("pattern_example", ids | {"text": example}, "text IS NOT NULL")
    cells.stage_extras(ids)


def _as_percentage(cells: Cells, rows: str, percent: str) -> str:
    """Return SQL for the share. A spreadsheet shows 12% but stores 0.12."""
    entries = f"""SELECT origin, max(percent) AS top, sum(percent) AS total, count(percent) AS n
        FROM ({rows}) GROUP BY origin, lemma"""
    are_fractions = "max(top) <= 1 AND bool_or(n > 1 AND abs(total - 1) < 0.03)"
    origins = _noted(cells, entries, are_fractions, "the percentages add up to 1, so they are read as fractions")
    return f"if(origin IN {origins}, round(100 * {percent}, 10), {percent})" if origins else percent


def _with_glosses_moved(cells: Cells, rows: str, definition: str, implicature: str) -> dict[str, str]:
    """Return SQL for both texts. Outside PDEV, a sense's "definition" is a gloss in plain words."""
    n_bracketed = f"count(*) FILTER (regexp_matches(definition, '{_BRACKET}'))"
    are_glosses = f"""count(implicature) = 0 AND NOT bool_or(contains(definition, '[['))
        AND 2 * {n_bracketed} <= count(definition)"""
    finding = "the definitions are plain words without [[Types]], so they are read as implicatures"
    origins = _noted(cells, rows, are_glosses, finding)
    is_plain = f"NOT regexp_matches({definition}, '{_BRACKET}')"
    if not (origins or cells.count(is_plain)):
        return {}
    is_gloss = f"{implicature} IS NULL AND CASE WHEN {is_plain} THEN detail.looks_unclassified({definition}) END"
    if origins:
        is_gloss = f"origin IN {origins} OR {is_gloss}"
    remedy = "Write types as [[Human]] and words as {word}. A gloss in plain words goes in a column implicature."
    cells.refuse("definition", f"{is_plain} AND ({is_gloss}) IS NOT TRUE", "{} has no slot in brackets", remedy)
    return {
        "definition": f"if({is_gloss}, NULL, {definition})",
        "implicature": f"if({is_gloss}, {definition}, {implicature})",
    }


def _noted(cells: Cells, rows: str, condition: str, finding: str) -> list[int]:
    """Return the origins whose rows together meet the condition, and note the finding if there are any."""
    query = f"SELECT origin FROM ({rows}) GROUP BY origin HAVING {condition} ORDER BY origin"
    origins = [origin for (origin,) in cells.db.execute(query).fetchall()]
    if origins:
        others = f" (and {len(origins) - 1:,} more like it)" if origins[1:] else ""
        cells.batch.note(f"{cells.parts[origins[0]].table.grid.name}{others}: {finding}.")
    return origins


def read_examples(cells: Cells) -> None:
    text = cells.text("example" if cells.has("example") else "text")
    cells.stage("pattern_example", _ids(cells) | {"text": text}, "text IS NOT NULL")
