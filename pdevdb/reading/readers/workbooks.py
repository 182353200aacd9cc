"""What is special to workbooks: their round, the wording that their headings showed, and decisions."""

from collections import defaultdict

from pdevdb.reading.batch import Batch, Shown
from pdevdb.reading.cells import Cells
from pdevdb.reading.columns import pattern_in
from pdevdb.reading.readers.kwics import kwic_columns, kwic_ids, stage_kwics
from pdevdb.reading.readers.tags import parse_all, tag
from pdevdb.reading.sheet_marks import EXAMPLE, LEADING_COLUMNS, NO_WORDING, RATED, read_marks, reference_in
from pdevdb.reading.table import Table

Wording = tuple[str | None, str | None]  # A definition and an implicature.


def note_shown(cells: Cells, lemma: str) -> None:
    """Tell the load what each table's annotator was shown. `lemma` is SQL for a row's lemma."""
    db = cells.db
    places = db.execute(f"SELECT DISTINCT origin, {lemma} FROM {cells.rows}").fetchall()
    texts = {origin: _texts_in_headings(part.table) for origin, part in cells.parts.items()}
    known = _known_wordings(cells.batch, [name for origin, name in places if texts[origin]])
    first_rounds = dict(db.execute("SELECT lemma, round FROM round WHERE position = 1").fetchall())
    for origin, name in places:
        table = cells.parts[origin].table
        marks = read_marks(table.titles)
        is_ours = marks.version is not None or _is_as_first_written(table)
        wording = {}
        for pattern_id, text in texts[origin].items():
            # Anyone's sheet may have a reminder under an id. That counts only if it is a wording of the entry.
            found = known[name].get(_squeezed(text)) or (_split(text) if is_ours else None)
            if found:
                wording[pattern_id] = found
        round = marks.round
        if is_ours and marks.version is None:  # pdevdb 0.2 knew only one round.
            round = round or first_rounds.get(name)
        if wording or round:
            cells.batch.shown[origin, name] = Shown(round, wording, marks.version, marks.is_partial)


def _texts_in_headings(table: Table) -> dict[str, str]:
    """Return, by pattern id, what follows the id in its heading, without the examples."""
    texts = {}
    for heading in table.header:
        pattern_id = reference_in(heading) or pattern_in(heading)
        if pattern_id:
            rest = heading.partition(pattern_id)[2] if "\n" not in heading else heading.partition("\n")[2]
            text = rest.partition(EXAMPLE)[0].lstrip(":.=-\N{EN DASH} ").strip()
            if text:
                texts[pattern_id] = text
    return texts


def _is_as_first_written(table: Table) -> bool:
    """Say whether the headings are those of pdevdb 0.2, which left no other mark."""
    rated = [heading for heading in table.header if pattern_in(heading)]
    has_our_form = all(heading.startswith(RATED) and "\n" in heading for heading in rated)
    return has_our_form and bool(rated and table.scale) and set(LEADING_COLUMNS) <= set(table.header)


def _known_wordings(batch: Batch, lemmas: list[str]) -> dict[str, dict[str, Wording]]:
    """Return, by lemma and text, every wording that its patterns have had, and each part of one."""
    known: dict[str, dict[str, Wording]] = defaultdict(dict)
    for table in ["detail.wording", *batch.stored_and_staged("pattern")] if lemmas else ():
        query = f"SELECT DISTINCT lemma, definition, implicature FROM {table} WHERE lemma IN ?::VARCHAR[]"
        for lemma, definition, implicature in batch.db.execute(query, sorted(set(lemmas))).fetchall():
            for wording in ((None, implicature), (definition, None), (definition, implicature)):
                known[lemma][_squeezed(" ".join(filter(None, wording)))] = wording
    return known


def _squeezed(text: str) -> str:
    return " ".join(text.casefold().split()).lstrip(":.=-\N{EN DASH} ")


def _split(text: str) -> Wording:
    """Return the parts of a wording that the study never had."""
    if text == NO_WORDING:
        return None, None
    first, _, rest = text.partition("\n")
    if rest:
        return first.strip(), rest.strip()
    return (text, None) if "[[" in text else (None, text)


def refuse_stray_answers(cells: Cells) -> None:
    """A cell under a pattern that was only shown would otherwise be lost without a word."""
    for index, heading in enumerate(cells.table.header):
        if reference_in(heading):
            remedy = f"Empty the cell. To take the column as ratings, start its heading with '{RATED.strip()}'."
            cells.refuse(index, f"{cells.cell(index)} IS NOT NULL", "{} stands where nothing was asked", remedy)


def read_decisions(cells: Cells) -> None:
    """Read an adjudication workbook. A row without a decision stays undecided."""
    ids = kwic_ids(cells)
    facts = kwic_columns(cells)
    decision = tag(cells, "decision")
    refuse_stray_answers(cells)
    cells.verify()
    typed = cells.db.execute(f"SELECT DISTINCT {decision} FROM {cells.rows} WHERE {decision} IS NOT NULL").fetchall()
    parsed = parse_all(cells.batch, [text for (text,) in typed])
    meanings = [(text, *tags[0], len(tags)) for text, tags in parsed.items() if tags]
    listed = cells.batch.temporary("SELECT '' AS typed, '' AS pattern_id, '' AS exploitation, 0 AS n_tags LIMIT 0")
    if meanings:
        cells.db.connection.executemany(f"INSERT INTO {listed} VALUES (?, ?, ?, ?)", meanings)
    is_tie = f"{decision} IN (SELECT typed FROM {listed} WHERE n_tags > 1)"
    cells.refuse("decision", is_tie, "{} is more than one pattern", "Decide on one, or leave the cell empty.")
    rows = cells.select(
        ids | {"typed": decision, "decided_by": cells.text("decided_by"), "reason": cells.text("reason")}
    )
    cells.batch.stage("adjudication", f"SELECT * EXCLUDE (typed, n_tags) FROM ({rows}) JOIN {listed} USING (typed)")
    stage_kwics(cells, cells.select(ids | facts), facts)
    note_shown(cells, ids["lemma"])
