"""The tables of a dictionary: patterns and their examples."""

from pdevdb.loading.cells import Cells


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
    cells.stage("pattern", ids | texts | {"percent": percent, "flag": flag})
    if cells.has("example"):
        cells.stage("pattern_example", ids | {"text": example}, "text IS NOT NULL")
    cells.stage_extras(ids)


def read_examples(cells: Cells) -> None:
    text = cells.text("example" if cells.has("example") else "text")
    cells.stage("pattern_example", _ids(cells) | {"text": text}, "text IS NOT NULL")
