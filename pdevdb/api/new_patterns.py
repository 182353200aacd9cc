"""New patterns and splits that the lines suggest, each with the edit that would make it."""

from collections.abc import Iterator
from functools import partial
from itertools import count
from typing import Any

from pdevdb.analysis.diagnosis.names import Names, names_of
from pdevdb.api.answer import Answer
from pdevdb.api.lines import lemma_with_lines
from pdevdb.api.records import typed_rows
from pdevdb.classify import drafts
from pdevdb.classify.constructions import FramedLine, Part, framed_lines, lines_by_tag
from pdevdb.classify.new_patterns import Group, split_groups, uncovered_groups
from pdevdb.common.wording import command_line, counted, listed
from pdevdb.output.pages.layout import kwic_line, paragraph
from pdevdb.store import Database
from pdevdb.store.language import require_english

_EXAMPLES = 3
_COLUMNS = {"lemma": "VARCHAR", "action": "VARCHAR", "pattern_id": "VARCHAR", "n_lines": "BIGINT", "reason": "VARCHAR"}
_COLUMNS |= {"draft": "VARCHAR", "kwic_ids": "VARCHAR[]", "command": "VARCHAR"}


def suggest(db: Database, lemma: str) -> Answer:
    """Uncovered lines grouped by what they share, and patterns whose lines fall into distinct constructions."""
    lemma = lemma_with_lines(db, lemma)
    require_english(db, "Suggesting patterns")
    uncovered_ids = _uncovered(db, lemma)
    uncovered = framed_lines(db, lemma, uncovered_ids)
    entry = db.value("SELECT list(pattern_id ORDER BY natural_key(pattern_id)) FROM pattern WHERE lemma = ?", lemma)
    tagged = lines_by_tag(db, lemma, entry or [], without=uncovered_ids)
    ontology = drafts.ontology_of(db)

    new = uncovered_groups(uncovered, _covered(db, lemma, tagged, uncovered_ids) if uncovered else [], ontology)
    found: list[tuple[str | None, Group]] = [(None, group) for group in new]
    for pattern, lines in tagged.items():
        found += [(pattern, group) for group in split_groups(lines, _allowed(db, lemma, pattern))]

    names = names_of(db, lemma)
    records: list[dict[str, Any]] = []
    for (old, group), new_id in zip(found, _free_ids(db, lemma), strict=False):
        definition = drafts.draft(lemma, group.lines, ontology).definition
        kwic_ids = [line.kwic_id for line in group.lines]
        words = ["split", lemma, names.label(old), new_id] if old else ["add", lemma, new_id]
        named_lines = [word for kwic_id in kwic_ids for word in ("--line", kwic_id)]
        command = command_line(db.path, "edit", *words, "--definition", definition, *named_lines)
        cells = (lemma, words[0], old, len(kwic_ids), group.reason, definition, kwic_ids, command)
        records.append(dict(zip(_COLUMNS, cells, strict=True)))
    n_grouped = sum(len(group.lines) for group in new)
    notes = _notes(len(records), len(uncovered), n_grouped, sum(map(len, tagged.values())))
    notes += _unjudged_notes(db, lemma) if new else []
    examples = [record["kwic_ids"][:_EXAMPLES] for record in records]
    kwics = db.records("FROM kwic WHERE lemma = ? AND kwic_id IN flatten(?::VARCHAR[][])", lemma, examples)
    return Answer(typed_rows(db, records, _COLUMNS), notes, partial(_page, records, kwics, names))


def _uncovered(db: Database, lemma: str) -> list[str]:
    """Return the lines that count as unclassified, and those that no pattern was rated as covering."""
    rated = "SELECT NULL WHERE false"
    if db.value("SELECT count(*) FROM rating WHERE lemma = ?", lemma):
        from pdevdb.analysis.diagnosis.stages import refresh_diagnosis

        refresh_diagnosis(db)
        rated = "SELECT kwic_id FROM uncovered_kwic WHERE lemma = $1"
    query = f"""
        SELECT kwic_id FROM kwic LEFT JOIN detail.line_tag USING (lemma, kwic_id)
        WHERE lemma = $1 AND pattern_id IS DISTINCT FROM 'not_this_verb'
            AND (pattern_id = 'unclassified' OR kwic_id IN ({rated}))
        ORDER BY natural_key(kwic_id)"""
    return [kwic_id for (kwic_id,) in db.execute(query, lemma).fetchall()]


def _covered(db: Database, lemma: str, tagged: dict[str, list[FramedLine]], uncovered: list[str]) -> list[FramedLine]:
    """Return the other lines that were tagged with a pattern or rated."""
    rated = db.value("SELECT list(DISTINCT kwic_id) FROM included_rating WHERE lemma = ?", lemma) or []
    kwic_ids = {*rated, *(line.kwic_id for lines in tagged.values() for line in lines)}
    return framed_lines(db, lemma, sorted(kwic_ids - set(uncovered)))


def _allowed(db: Database, lemma: str, pattern: str) -> set[Part]:
    """Return the slots that the definition makes optional, or gives as alternatives."""
    query = """
        SELECT slot, unnest(string_split(coalesce(marker, ''), ' | ')) FROM slot
        WHERE lemma = ? AND pattern_id = ? AND (optional OR contains(marker, '|'))"""
    return set(db.execute(query, lemma, pattern).fetchall())


def _free_ids(db: Database, lemma: str) -> Iterator[str]:
    """Return the numbers above any that the entry has or had, so that no old id gets a new meaning."""
    query = r"""
        SELECT coalesce(max(try_cast(regexp_extract(id, '^\d+') AS INTEGER)), 0)
        FROM (SELECT lemma, pattern_id AS id FROM pattern UNION ALL SELECT lemma, old_id FROM detail.pattern_map)
        WHERE lemma = ?"""
    return map(str, count(db.value(query, lemma) + 1))


def _notes(n_suggestions: int, n_uncovered: int, n_grouped: int, n_tagged: int) -> list[str]:
    if not (n_uncovered or n_tagged):
        return ["No line is tagged or known to be uncovered, so nothing could be looked for."]
    notes = []
    if n_suggestions:
        notes.append("A shared construction is no proof of a meaning: read the lines before you run a command.")
    else:
        looked_at = f"{counted(n_tagged, 'tagged line')} and {counted(n_uncovered, 'uncovered line')}"
        notes.append(f"The grammar of {looked_at} suggests nothing. Meanings may still differ where it does not.")
    if n_grouped < n_uncovered:
        notes.append(f"Uncovered lines that share nothing that sets them apart: {n_uncovered - n_grouped:,}.")
    return notes


def _unjudged_notes(db: Database, lemma: str) -> list[str]:
    query = "SELECT list(pattern_id ORDER BY natural_key(pattern_id)) FROM detail.needs_rating"
    unjudged = db.value(f"{query} WHERE lemma = ? AND reason = 'new'", lemma)
    if not unjudged:
        return []
    return [f"Added since the lines were judged, and so perhaps covering them already: {listed(unjudged, 5)}."]


def _page(records: list[dict[str, Any]], kwics: list[dict[str, Any]], names: Names) -> Iterator[str]:
    by_id = {kwic["kwic_id"]: kwic for kwic in kwics}
    for record in records:
        title = f"Split pattern {names.whole(record['pattern_id'])}?" if record["pattern_id"] else "Add a pattern?"
        yield paragraph(f"{title} {record['reason']}.", 0)
        yield from (paragraph(kwic_line(by_id[kwic_id]), 4) for kwic_id in record["kwic_ids"][:_EXAMPLES])
        yield paragraph(record["draft"], label="Draft:")
        yield from (f"  {record['command']}", "")
