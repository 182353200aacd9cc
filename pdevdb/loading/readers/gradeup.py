"""VPS-GradeUp: a row for each KWIC and pattern, with a Lik and a WSD column for each annotator."""

from pdevdb.loading.cells import MISSING, Cells, unnest
from pdevdb.loading.faults import counted, unreadable
from pdevdb.loading.kinds import RATER_COLUMN
from pdevdb.loading.readers.judgments import score
from pdevdb.loading.readers.kwics import kwic_columns, stage_kwics, stage_tags, tag
from pdevdb.store import quote_text

_SCALE = (1.0, 7.0)
_IDS = ("lemma", "kwic_id", "pattern_id")


def read_gradeup(cells: Cells) -> None:
    db, batch = cells.db, cells.batch
    ids, facts, scale = _ids(cells), kwic_columns(cells), cells.scale(_SCALE)
    likert, wsd = _annotators(cells.table.header)
    scores = {name: score(cells, index, scale, whole=True) for name, index in likert.items()}
    tags = {name: tag(cells, index) for name, index in wsd.items()}
    ratings = {"annotator": unnest(map(quote_text, scores)), "score": unnest(scores.values())}
    cells.stage("rating", ids | ratings, "score IS NOT NULL")

    # Second readings (1.2) that nobody judged are places kept in the grid, not KWICs of the study.
    judged = " OR ".join(f"lower({cells.cell(index)}) NOT IN {MISSING}" for index in [*likert.values(), *wsd.values()])
    unused = rf"CASE WHEN {judged} THEN false ELSE regexp_matches({ids['kwic_id']}, '\.[2-9]$') END"
    if n_unused := db.value(f"DELETE FROM {cells.name} WHERE {unused}"):
        batch.outcome.notes.append(
            f"{cells.table.grid.name}: passed over {counted(n_unused, 'row')} of unrated second readings."
        )

    # A KWIC's text and best patterns are repeated on each of its rows.
    repeated = {"lemma": ids["lemma"], "kwic_id": ids["kwic_id"], **facts, **{cell: cell for cell in tags.values()}}
    kwics = batch.temporary(f"SELECT min(line) AS line, * EXCLUDE (line) FROM ({cells.select(repeated)}) GROUP BY ALL")
    stage_kwics(cells, f"FROM {kwics}", facts, in_capitals=True)
    if tags:
        choices = f"{unnest(map(quote_text, tags))} AS annotator, {unnest(tags.values())} AS tag"
        stage_tags(cells, f"SELECT origin, line, lemma, kwic_id, {choices} FROM {kwics}")
    batch.drop(kwics)
    cells.stage_extras(ids)


def _annotators(header: list[str]) -> tuple[dict[str, int], dict[str, int]]:
    """The place of each annotator's Lik column, and of their WSD column."""
    found = [
        (match[1].lower(), match[2], n) for n, name in enumerate(header) if (match := RATER_COLUMN.fullmatch(name))
    ]
    names = {name.lower(): name for prefix, name, _ in found if prefix.startswith("lik")}
    likert, wsd = {}, {}
    for prefix, name, index in sorted(found, key=lambda each: each[0]):  # WSDNum comes after WSD, and wins.
        key = name.lower()
        if key not in names and len(key) > 3:
            continue  # A comment or a flag, such as WSDNoteAV.
        if any(
            key != other and other in (key[: len(other)], key[-len(other) :]) and len(key) > len(other) + 3
            for other in names
        ):
            continue
        name = names.get(key, name)
        (likert if prefix.startswith("lik") else wsd)[name.upper() if name.islower() and len(name) <= 3 else name] = (
            index
        )
    return likert, wsd


def _ids(cells: Cells) -> dict[str, str]:
    """SQL for the lemma, KWIC and pattern: from an id like abolish:Sent_1.1:Pattern_1, or from their own columns."""
    joint = _joint_column(cells)
    apart = {
        name: rf"regexp_replace({cells.cell(name)}, '^(?i)(sent|pattern)[_ ]', '')" for name in _IDS if cells.has(name)
    }
    if joint is None:
        if not (cells.has("kwic_id") and cells.has("pattern_id")):
            cause = "no column has ids like abolish:Sent_1.1:Pattern_1"
            remedy = "Add one, or the columns Lemma, SentID and PatternID; --column id=NAME names it."
            raise unreadable(cells.table.grid.name, cause, remedy, cells.table.skip)
        return {name: cells.id(name) for name in _IDS} | {name: apart[name] for name in _IDS[1:]}
    cell = cells.optional_id(joint)
    lemma, kwic, pattern = (f"split_part({cell}, ':', {n})" for n in (1, 2, 3))
    sound = f"regexp_full_match({cell}, '[^: ]([^:]*[^: ])?:(?i)Sent_[^: ]+:Pattern_[^: ]+')"
    remedy = "Write it as lemma:Sent_NUMBER:Pattern_NUMBER."
    cells.refuse(joint, f"{sound} IS NOT TRUE", "{} is not an id like abolish:Sent_1.1:Pattern_1", remedy)
    ids = {"lemma": lemma, "kwic_id": f"substr({kwic}, 6)", "pattern_id": f"substr({pattern}, 9)"}
    for name, value in apart.items():
        # A spreadsheet may have made 1.1 of the 1.10 in its own column, but not of that in the id.
        same = f"lower({value}) = lower({ids[name]}) OR try_cast(replace({value}, ',', '.') AS DOUBLE) = try_cast({ids[name]} AS DOUBLE)"
        differs = f"{sound} AND lower({value}) NOT IN {MISSING} AND ({same}) IS NOT TRUE"
        cells.refuse(
            name,
            differs,
            f"{{}} is not what the column {joint + 1} says".replace("the column", "the id in column"),
            "Make the two agree.",
        )
    return ids


def _joint_column(cells: Cells) -> int | None:
    """The column of joint ids is known by its cells, since R calls it X and pandas leaves it unnamed."""
    tests = ", ".join(
        f"bool_or(c{n} ILIKE '%:Sent\\_%:Pattern\\_%' ESCAPE '\\')" for n in range(len(cells.table.header))
    )
    [found] = cells.db.execute(f"SELECT {tests} FROM (FROM {cells.name} LIMIT 100)").fetchall()
    if True in found:
        return found.index(True)
    return None if cells.has("kwic_id") and cells.has("pattern_id") else cells.table.columns.get("id")
