"""Word Usage Graphs: a folder for each lemma, with its uses, its senses, and judgments that link the two."""

from pdevdb.common.wording import counted
from pdevdb.reading.cells import Cells
from pdevdb.reading.faults import unreadable
from pdevdb.reading.readers.phitag import beside, keep, stage_uses
from pdevdb.reading.unlisted import note_listed

_DUREL_SCALE = (1.0, 4.0)  # from unrelated to identical; 0 means cannot decide
_NO_CHOICE = "('None', 'NA', 'nan', '-')"


def read_uses(cells: Cells) -> None:
    for index, heading in enumerate(cells.table.header):
        if heading.startswith(("context_", "indexes_")):  # the same text in other forms, which is not kept
            cells.cell(index)
    ids = {"lemma": cells.id("lemma", cells.table.path.resolve().parent.name), "kwic_id": cells.id("identifier")}
    stage_uses(cells, ids, "indexes_target_token")


def read_senses(cells: Cells) -> None:
    """The senses are those of the lemma in uses.csv, unless they name their own."""
    uses = _needed(cells, "uses")
    lemmas = [lemma for (lemma,) in cells.db.execute(f"SELECT DISTINCT lemma FROM {uses}").fetchall()]
    cells.discard(f"{cells.cell('identifier_sense')} IN {_NO_CHOICE}")
    lemma = cells.id("lemma", lemmas[0] if len(lemmas) == 1 else None)
    ids = {"lemma": lemma, "pattern_id": cells.id("identifier_sense")}
    senses = keep(cells, cells.select(ids | {"implicature": cells.text("description_sense")}))
    cells.batch.stage("pattern", f"FROM {senses}")
    cells.stage_extras(ids)


def read_choices(cells: Cells) -> None:
    """judgments_senses.csv: the sense that an annotator chose for a use, or None for cannot decide."""
    cells.blank_missing("identifier_sense")
    use, sense = cells.cell("identifier"), cells.cell("identifier_sense")
    cells.discard(f"{sense} IS NULL OR {sense} IN {_NO_CHOICE}")
    ids = _link(cells, f"[{use}]", f"[{sense}]")
    cause = "{} is not a use of uses.csv and a sense of senses.csv"
    cells.refuse("identifier", "kwic_id IS NULL", cause, "Correct it here or there.", f"concat({use}, ', ', {sense})")
    cells.batch.stage("best_pattern", f"FROM {keep(cells, cells.select(ids))}")
    cells.stage_extras(ids, "value <> '-'")


def read_judgments(cells: Cells) -> None:
    """judgments.csv: how well a sense fits a use. Most releases judge pairs of uses there instead."""
    first, second = cells.cell("identifier1"), cells.cell("identifier2")
    uses = f"(SELECT kwic_id FROM {_needed(cells, 'uses')})"
    n_pairs = cells.discard(f"{first} IN {uses} AND {second} IN {uses}")
    name = cells.table.grid.name
    has_ratings = cells.count() > 0 and beside(cells, "wug-senses")
    if n_pairs and not (has_ratings or beside(cells, "wug-choices")):
        remedy = (
            "pdevdb needs judgments of a use against a sense, as in a release with senses.csv. "
            "To load the uses alone, add --skip-invalid."
        )
        raise unreadable(name, "these judgments compare two uses with each other, and name no sense", remedy)
    if n_pairs:
        cells.batch.note(f"Passed over {counted(n_pairs, 'judgment')} of pairs of uses in {name}: they name no sense.")
    if n_pairs and not has_ratings:
        return
    ids = _link(cells, f"[{first}, {second}]", f"[{second}, {first}]")
    cause = "{} is not a use of uses.csv and a sense of senses.csv"
    pair = f"concat({first}, ', ', {second})"
    cells.refuse("identifier1", "kwic_id IS NULL", cause, "Correct it here or there.", pair)
    note_listed(cells, ids)
    cells.blank_missing("judgment")
    scale = cells.scale(_DUREL_SCALE)
    if scale:
        if scale[0] > 0:
            cells.discard(f"try_cast({cells.cell('judgment')} AS DOUBLE) = 0")
        score = cells.number("judgment", scale, "Correct it, or give the release's scale with --scale.")
        cells.stage("rating", ids | {"score": score}, "score IS NOT NULL")
        cells.stage_extras(ids, "value <> '-'")


def _link(cells: Cells, use_ids: str, sense_ids: str) -> dict[str, str]:
    """Add to each row the use and the sense that it names, from two lists of candidates. Return SQL for its ids."""
    cells.cell("lemma")  # The use's own lemma counts, since a release may spell it in another way here.
    cells.join(f"""
        SELECT line, lemma, kwic_id, pattern_id
        FROM (SELECT line, unnest({use_ids}) AS kwic_id, unnest({sense_ids}) AS pattern_id FROM {cells.rows})
        JOIN (SELECT DISTINCT lemma, kwic_id FROM {_needed(cells, "uses")}) USING (kwic_id)
        SEMI JOIN {_needed(cells, "senses")} USING (lemma, pattern_id)
        QUALIFY count(*) OVER (PARTITION BY line) = 1""")
    return {"lemma": "lemma", "kwic_id": "kwic_id", "pattern_id": "pattern_id", "annotator": cells.id("annotator")}


def _needed(cells: Cells, part: str) -> str:
    rows = beside(cells, f"wug-{part}")
    if not rows:
        remedy = "A WUG folder needs uses.csv and senses.csv, with judgments_senses.csv or judgments.csv."
        raise unreadable(cells.table.grid.name, f"there is no readable {part}.csv beside it", remedy)
    return rows
