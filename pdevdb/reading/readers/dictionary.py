"""The tables of a dictionary: patterns and their examples."""

from pdevdb.reading.cells import Cells


def _ids(cells: Cells) -> dict[str, str]:
    return {"lemma": cells.id("lemma"), "pattern_id": cells.id("pattern_id")}


def read_patterns(cells: Cells) -> None:
    ids = _ids(cells)
    percent = cells.number("percent", (0, 100), "Write the pattern's share as a percentage, such as 12.5.", unit="%")
    flag = cells.choice(
        "flag",
        {"phrasal": "phrasal", "pv": "phrasal", "idiom": "idiom"},
        "Write phrasal or idiom, or rename the column.",
    )
    texts = {name: cells.text(name) for name in ("definition", "implicature")}
    example = cells.text("example")
    if cells.has("percent") and _are_fractions(cells, cells.select(ids | {"percent": percent})):
        cells.batch.note(f"{cells.table.grid.name}: the percentages add up to 1, so they are read as fractions.")
        percent = f"round(100 * {percent}, 10)"
    cells.stage("pattern", ids | texts | {"percent": percent, "flag": flag})
    if cells.has("example"):
        cells.stage("pattern_example", ids | {"text": example}, "text IS NOT NULL")
    cells.stage_extras(ids)


def _are_fractions(cells: Cells, rows: str) -> bool:
    """A spreadsheet shows 12% but stores 0.12."""
    entries = f"SELECT max(percent) AS top, sum(percent) AS total, count(percent) AS n FROM ({rows}) GROUP BY lemma"
    return bool(cells.db.value(f"SELECT max(top) <= 1 AND bool_or(n > 1 AND abs(total - 1) < 0.03) FROM ({entries})"))


def read_examples(cells: Cells) -> None:
    text = cells.text("example" if cells.has("example") else "text")
    cells.stage("pattern_example", _ids(cells) | {"text": text}, "text IS NOT NULL")
