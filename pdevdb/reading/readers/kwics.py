"""What tables of several kinds say about a KWIC: its text, its target and its features."""

from collections.abc import Mapping
from functools import cache

from pdevdb.common.lemmas import first_word, is_verb
from pdevdb.reading.batch import Batch, by_column
from pdevdb.reading.cell_sql import YES_NO, clean
from pdevdb.reading.cells import Cells
from pdevdb.reading.limits import MAX_CELL
from pdevdb.reading.markup import marked_parts, without_marks
from pdevdb.store.language import language_of
from pdevdb.text.forms import Finder, is_form

_START_OF_WORD = r"instr(' ' || regexp_replace(text, '\P{Lu}', ' ', 'g') || ' ', ' ' || word || ' ') - 1"
_FINITE = YES_NO | {"finite": "true", "non finite": "false", "nonfinite": "false"}
_OPACITY = {f"{lead}{word}": word for lead in ("", "opaque ") for word in ("subject", "object", "arguments")}
_OPACITY |= {"none": "none", "no": "none", "opaque argument": "arguments"}


def kwic_ids(cells: Cells) -> dict[str, str]:
    return {"lemma": cells.id("lemma"), "kwic_id": cells.id("kwic_id")}


def kwic_columns(cells: Cells) -> dict[str, str]:
    """SQL for each fact about the KWIC that the table has."""
    columns = {name: cells.cell(name) for name in ("text", "reference") if cells.has(name)}
    if cells.has("target_start") or cells.has("target_end"):
        remedy = "Count the characters before the target's start and end, or leave both cells empty."
        start, end = (cells.number(name, (0, MAX_CELL), remedy, whole=True) for name in ("target_start", "target_end"))
        sound = f"coalesce({start} < {end} AND {end} <= length({cells.cell('text')}), coalesce({start}, {end}) IS NULL)"
        cells.refuse("target_end", f"NOT {sound}", "the target does not lie within the text", remedy)
        columns |= {"target_start": start, "target_end": end}
    if cells.has("finite"):
        columns["finite"] = cells.choice("finite", _FINITE, "Write yes or no, or leave it empty.") + "::BOOLEAN"
    if cells.has("opacity"):
        opacity = cells.choice(
            "opacity", _OPACITY, "Write subject, object or arguments; nothing for none; NA if unknown."
        )
        columns["opacity"] = f"if({cells.cell('opacity')} IS NULL, 'none', {opacity})"
    return columns


def stage_kwics(cells: Cells, rows: str, columns: Mapping[str, str], *, in_capitals: bool = False) -> None:
    """Stage the `kwic_columns` of a query's rows. With `in_capitals`, the format promises a target in capitals."""
    batch = cells.batch
    features = [name for name in ("finite", "opacity") if name in columns]
    if features:
        batch.stage("kwic_feature", f"SELECT origin, line, lemma, kwic_id, {', '.join(features)} FROM ({rows})")
    facts = [name for name in ("text", "target_start", "target_end", "reference") if name in columns]
    if not facts:
        return
    kwics = f"SELECT origin, min(line) AS line, lemma, kwic_id, {', '.join(facts)} FROM ({rows}) GROUP BY ALL"
    if "text" in facts and not cells.table.is_exported:
        if "target_start" in facts:
            text = f"if(target_start IS NULL, {clean('text')}, replace(text, chr(160), ' '))"
            kwics = f"SELECT * REPLACE ({text} AS text) FROM ({kwics})"
        else:
            kwics = _with_found_targets(batch, kwics, in_capitals)
    batch.stage("kwic", f"{kwics} ORDER BY origin, line")


def _with_found_targets(batch: Batch, kwics: str, in_capitals: bool) -> str:
    """Add the offsets of the targets that the text shows: by marks such as <coll>, by capitals, or by its form."""
    text = f"CASE WHEN trim(text) <> 'NA' THEN {clean('text')} END"
    table = batch.temporary(f"SELECT * REPLACE ({text} AS text) FROM ({kwics})")
    before, target, after = map(without_marks, marked_parts("text"))
    # Bold type on a long stretch, or on the whole line, marks no target.
    is_target = rf"regexp_full_match(trim({target}), '\S+( \S+){{0,3}}') AND trim({before} || {after}) <> ''"
    # Nor does it on a heading such as `Note:`, or on the first of several words if that is unlike the lemma.
    has_more_bold = f"regexp_matches({marked_parts('text')[2]}, '</(b|strong|mark)>')"
    is_unlike = f"lower(ltrim({target})[1]) <> lower(lemma[1])"
    is_target += f" AND NOT suffix(trim({target}), ':') AND NOT ({has_more_bold} AND {is_unlike})"
    has_marks = batch.db.value(f"SELECT count(*) FROM {table} WHERE contains(text, '</')")
    is_marked = f"CASE WHEN contains(text, '</') THEN {is_target} ELSE false END" if has_marks else "false"
    found = _with_irregular_targets(batch, _with_target(f"FROM {table} WHERE NOT {is_marked}", in_capitals))
    if not in_capitals:
        found = _unless_target_known(batch, found)
    if not has_marks:
        return found
    marked = f"""
        SELECT * EXCLUDE (head, word) REPLACE (trim(head || word || {after}) AS text),
            length(ltrim(head || word)) - length(ltrim(word)) AS target_start,
            length(trim(head || word)) AS target_end
        FROM (SELECT *, {before} AS head, {target} AS word FROM {table} WHERE {is_marked})"""
    return f"FROM (({found}) UNION ALL BY NAME ({marked}))"


def _with_target(kwics: str, promised: bool) -> str:
    """Add the offsets of the word in capitals that is most like the lemma: not the BBC, but the ABOLISHED."""
    return rf"""
        SELECT * EXCLUDE (words, word), target_start + length(word) AS target_end FROM (
            SELECT *, CASE
                WHEN len(words) = 1 THEN instr(text, word) - 1
                ELSE {_START_OF_WORD}
            END AS target_start FROM (
                SELECT *, if({promised} AND len(words) = 1, words[1], list_max([
                    (jaro_winkler_similarity(w, upper(lemma)), w) FOR w IN words IF w[1] = upper(lemma[1])
                    AND ({promised} OR w[:3] = upper(lemma[:3]))
                ])[2]) AS word
                FROM (SELECT *, regexp_extract_all(text, '\p{{Lu}}{{2,}}') AS words FROM ({kwics}))
            )
        )"""


def _with_irregular_targets(batch: Batch, kwics: str) -> str:
    """Spelling cannot tell that WENT is go, so the word list is asked about the KWICs that still have no target."""
    db, table = batch.db, batch.temporary(kwics)
    if not db.value(f"SELECT count(text) FROM {table} WHERE target_start IS NULL"):
        return f"FROM {table}"
    language = batch.language or language_of(db)
    # The list takes LEFT for an adjective. In a file with all verbs in capitals, the first letter is enough.
    all_marked = rf"""SELECT origin FROM {table} GROUP BY origin
        HAVING count(target_start) > 0 AND bool_and(regexp_matches(text, '\p{{Lu}}{{2}}'))"""
    candidates = db.execute(rf"""
        SELECT DISTINCT origin, origin IN ({all_marked}), lemma, unnest(regexp_extract_all(text, '\p{{Lu}}{{2,}}'))
        FROM {table} WHERE target_start IS NULL""").fetchall()
    forms = [
        (origin, lemma, word)
        for origin, is_habit, lemma, word in candidates
        if (is_habit and word[0] == lemma[0].upper()) or is_form(word, lemma, language)
    ]
    if forms:
        with db.registered("forms", by_column("origin lemma word", forms)):
            db.execute(f"""
                UPDATE {table} AS line SET target_start = start, target_end = start + length(word) FROM (
                    SELECT {table}.rowid AS number, word, {_START_OF_WORD} AS start
                    FROM {table} JOIN forms USING (origin, lemma) WHERE target_start IS NULL AND start >= 0
                    QUALIFY row_number() OVER (PARTITION BY number ORDER BY start) = 1
                ) WHERE line.rowid = number""")
    _mark_irregular_forms(batch, table, language)
    return f"FROM {table}"


def _mark_irregular_forms(batch: Batch, table: str, language: str) -> None:
    """Give a KWIC without a target the one form that it has, if the views could not find that by the lemma's stem."""
    unmarked = f"SELECT rowid, lemma, text FROM {table} WHERE target_start IS NULL AND text IS NOT NULL"
    finder_of = cache(Finder)
    targets = []
    for number, lemma, text in batch.db.execute(unmarked).fetchall() if language == "en" else ():
        spans = list(finder_of(lemma, language).spans(text)) if is_verb(lemma) else []
        stem = first_word(lemma).lower().rstrip("ey")
        if len(spans) == 1 and not text[spans[0][0] :].lower().startswith(stem):
            targets.append((number, *spans[0]))
    if targets:
        with batch.db.registered("targets", by_column("number start finish", targets)):
            batch.db.execute(f"""
                UPDATE {table} AS line SET target_start = start, target_end = finish
                FROM targets WHERE line.rowid = number""")


def _unless_target_known(batch: Batch, kwics: str) -> str:
    """A target that capitals merely suggest gives way to one that another file stated."""
    tables = batch.stored_and_staged("kwic")
    known = " UNION ALL ".join(f"SELECT lemma, kwic_id FROM {name} WHERE target_start IS NOT NULL" for name in tables)
    offsets = (f"if((lemma, kwic_id) IN ({known}), NULL, {name}) AS {name}" for name in ("target_start", "target_end"))
    return f"SELECT * REPLACE ({', '.join(offsets)}) FROM ({kwics})"
