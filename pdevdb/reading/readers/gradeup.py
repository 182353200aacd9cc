"""VPS-GradeUp: a row for each KWIC and pattern, with a Lik and a WSD column for each annotator."""

from pdevdb.common.wording import counted
from pdevdb.reading.cell_sql import ID_CHARACTER, MISSING, is_digit, selected
from pdevdb.reading.cells import Cells
from pdevdb.reading.columns import RATER_COLUMN
from pdevdb.reading.faults import unreadable
from pdevdb.reading.limits import MAX_ID
from pdevdb.reading.readers.kwics import kwic_columns, stage_kwics
from pdevdb.reading.readers.ratings import are_filled, score
from pdevdb.reading.readers.tags import stage_tags, tag
from pdevdb.reading.unlisted import note_listed
from pdevdb.store import quote_text

_SCALE = (1.0, 7.0)
_IDS = ("lemma", "kwic_id", "pattern_id")
_PART = ID_CHARACTER.replace("^", "^: ") + "+"
_JOINT_ID = f"{_PART}( {_PART})*:(?i)Sent_{_PART}:Pattern_{_PART}"
_EXAMPLE = "abolish:Sent_1.1:Pattern_1"
_INITIALS = 3  # An annotator's name this short is taken for initials.


def read_gradeup(cells: Cells) -> None:
    batch, joint = cells.batch, _joint_column(cells)
    ids = _separate_ids(cells) if joint is None else _joint_ids(cells, joint)
    facts, scale = kwic_columns(cells), cells.scale(_SCALE)
    likert, wsd = _annotators(cells)
    raters = list(map(quote_text, likert))
    note_listed(cells, {**ids, "annotator": raters}, are_filled(cells, list(likert.values())))
    scores = {name: score(cells, index, scale, whole=True) for name, index in likert.items()}
    tags = {name: tag(cells, index) for name, index in wsd.items()}

    ratings = {"annotator": raters, "score": list(scores.values())}
    rated = cells.select(ids | ratings, "score IS NOT NULL")
    key = ", ".join(ids.values()) if joint is None else f"lower({cells.cell(joint)})"
    is_distinct = cells.db.value(f"SELECT count(*) = count(DISTINCT hash({key})) FROM {cells.rows}")
    batch.stage("rating", rated, is_distinct=is_distinct)

    # Second readings (1.2) that nobody judged are places kept in the grid, not KWICs of the study.
    judgments = map(cells.cell, [*likert.values(), *wsd.values()])
    judged = " OR ".join(f"{is_digit(cell)} OR lower({cell}) NOT IN {MISSING}" for cell in judgments)
    is_second = rf"regexp_matches({ids['kwic_id']}, '\.[2-9]$')"
    n_rows = cells.discard(f"CASE WHEN {judged} THEN false ELSE {is_second} END")
    if n_rows:
        batch.note(f"{cells.name}: passed over {counted(n_rows, 'row')} of unrated second readings.")

    # A KWIC's text and best patterns are repeated on each of its rows.
    repeated = {"lemma": ids["lemma"], "kwic_id": ids["kwic_id"], **facts, **{cell: cell for cell in tags.values()}}
    kwics = batch.temporary(f"SELECT min(line) AS line, * EXCLUDE (line) FROM ({cells.select(repeated)}) GROUP BY ALL")
    stage_kwics(cells, f"FROM {kwics}", facts, in_capitals=True)
    if tags:
        choices = {"annotator": list(map(quote_text, tags)), "tag": list(tags.values())}
        stage_tags(batch, selected({"lemma": "lemma", "kwic_id": "kwic_id"} | choices, kwics))
    batch.drop(kwics)
    cells.stage_extras(ids)


def _annotators(cells: Cells) -> tuple[dict[str, int], dict[str, int]]:
    """The place of each annotator's Lik column, and of their WSD column. WSDNum is preferred to WSD."""
    header = cells.table.header
    matches = {index: RATER_COLUMN.fullmatch(heading) for index, heading in enumerate(header)}
    found = sorted((match[1].lower(), match[2], index) for index, match in matches.items() if match)
    raters = {name.lower(): name for prefix, name, _ in found if prefix.startswith("lik")}
    likert: dict[str, int] = {}
    wsd: dict[str, int] = {}
    for prefix, name, index in found:
        key = name.lower()
        # LikCommentAV and WSDFlagAV are about annotator AV's judgments, and not judgments themselves.
        rests = (len(rest) for rater in raters for rest in (key.removeprefix(rater), key.removesuffix(rater)))
        if any(_INITIALS < rest < len(key) for rest in rests) or (key not in raters and len(key) > _INITIALS):
            continue
        name = raters.get(key, name)
        if name.islower() or header[index].startswith("LIK"):  # LIKANN may be Ann or ANN: other files will tell.
            cells.batch.shared.setdefault("caseless", set()).update((origin, key) for origin in cells.parts)
        columns = likert if prefix.startswith("lik") else wsd
        columns[name.upper() if name.islower() and len(name) <= _INITIALS else name] = index
    return likert, wsd


def _joint_column(cells: Cells) -> int | None:
    """The column of joint ids is known by its cells, since R calls it X and pandas leaves it unnamed."""
    tests = ", ".join(f"bool_or(c{n} ILIKE '%:Sent_%:Pattern_%')" for n in range(len(cells.table.header)))
    [found] = cells.db.execute(f"SELECT {tests} FROM (FROM {cells.rows} LIMIT 100)").fetchall()
    if True in found:
        return found.index(True)
    if cells.has("kwic_id") and cells.has("pattern_id"):
        return None
    if not cells.has("id"):
        remedy = "Add one, or the columns Lemma, SentID and PatternID."
        raise unreadable(cells.table.grid.name, f"no column has ids like {_EXAMPLE}", remedy, cells.table.skip)
    return cells.table.columns["id"]


def _unprefixed(cell: str) -> str:
    return rf"regexp_replace({cell}, '^(?i)(?:sent|pattern)[_ ](.)', '\1')"


def _separate_ids(cells: Cells) -> dict[str, str]:
    return {"lemma": cells.id("lemma")} | {name: _unprefixed(cells.id(name)) for name in _IDS[1:]}


def _joint_ids(cells: Cells, joint: int) -> dict[str, str]:
    """The parts of the joint id, with which any columns for those parts must agree."""
    cell = cells.cell(joint)
    is_sound = f"(strlen({cell}) <= {MAX_ID} AND regexp_full_match({cell}, '{_JOINT_ID}'))"
    remedy = "Write it as lemma:Sent_NUMBER:Pattern_NUMBER."
    cells.refuse(joint, f"{is_sound} IS NOT TRUE", f"{{}} is not an id like {_EXAMPLE}", remedy)
    lemma, kwic, pattern = (f"string_split({cell}, ':')[{n}]" for n in (1, 2, 3))  # DuckDB splits it only once.
    ids = {"lemma": lemma, "kwic_id": f"substr({kwic}, 6)", "pattern_id": f"substr({pattern}, 9)"}
    for name in filter(cells.has, _IDS):
        own = _unprefixed(cells.cell(name))
        # A spreadsheet may have made 1.1 of the 1.10 in its own column, but not of that in the id.
        same_number = f"try_cast(replace({own}, ',', '.') AS DOUBLE) = try_cast({ids[name]} AS DOUBLE)"
        agrees = f"lower({own}) = lower({ids[name]}) OR {same_number}"
        differs = f"{is_sound} AND lower({own}) NOT IN {MISSING} AND ({agrees}) IS NOT TRUE"
        cells.refuse(name, differs, "{} is not what the row's id says", "Make the two agree.")
    return ids
