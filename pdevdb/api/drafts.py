"""Definitions drafted from the tagged lines. The entry changes only when a draft is taken."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from pdevdb.analysis.diagnosis.names import Names, names_of
from pdevdb.api.answer import Answer
from pdevdb.api.edit import reword
from pdevdb.api.lines import lemma_with_lines
from pdevdb.api.records import typed_rows
from pdevdb.classify import drafts
from pdevdb.classify.constructions import lines_by_tag
from pdevdb.common.choices import several
from pdevdb.common.errors import PdevdbError
from pdevdb.common.wording import command_line, counted, listed
from pdevdb.output.pages.layout import paragraph
from pdevdb.store import Database
from pdevdb.store.language import require_english
from pdevdb.store.lookup import find_pattern

_FEW_LINES = 10
_COLUMNS = {"lemma": "VARCHAR", "pattern_id": "VARCHAR", "status": "VARCHAR", "draft": "VARCHAR"}
_COLUMNS |= {"n_lines": "BIGINT", "evidence": "VARCHAR", "definition": "VARCHAR"}


def draft(
    db: Database, lemma: str, patterns: Sequence[str] = (), *, take: bool = False, why: str | None = None
) -> Answer:
    """A definition drafted from each pattern's tagged lines, with the counts behind it, beside the entry's own.

    `take` writes the drafts into the entry: those of the patterns named, or else of all that have no definition.
    """
    lemma = lemma_with_lines(db, lemma)
    require_english(db, "Drafting a definition")
    names = names_of(db, lemma)
    named = [find_pattern(db, lemma, name) for name in several(patterns)]
    query = "SELECT pattern_id, definition FROM pattern WHERE lemma = ? ORDER BY natural_key(pattern_id)"
    entry = {pattern: text for pattern, text in db.execute(query, lemma).fetchall() if pattern in named or not named}
    tagged = lines_by_tag(db, lemma, list(entry))
    if not tagged:
        subject = f"pattern {names.listed(named)} of {lemma}" if named else lemma
        remedy = f"Tag some first. `{command_line(db.path, 'lines', lemma, '--next', '20')}` shows where to start."
        raise PdevdbError(f"There are no tagged lines of {subject} to draft from, exploitations aside", remedy)
    ontology = drafts.ontology_of(db)
    records: list[dict[str, Any]] = []
    for pattern in filter(tagged.__contains__, entry):
        text, evidence = drafts.draft(lemma, tagged[pattern], ontology)
        status = "taken" if text == entry[pattern] else "draft"
        cells = (lemma, pattern, status, text, len(tagged[pattern]), "; ".join(evidence), entry[pattern])
        records.append(dict(zip(_COLUMNS, cells, strict=True)))
    notes = _caveats(records, [pattern for pattern in entry if pattern not in tagged], names)
    if take:
        notes.append(_take(db, [record for record in records if named or not record["definition"]], why))
    elif any(record["status"] == "draft" for record in records):
        first = next(record["pattern_id"] for record in records if record["status"] == "draft")
        command = command_line(db.path, "draft", lemma, names.label(first), "--take")
        notes.append(f"A draft is a parser's reading, and no part of the entry until you take it, as in: {command}")
    return Answer(typed_rows(db, records, _COLUMNS), notes, partial(_page, records, names))


def _take(db: Database, records: list[dict[str, Any]], why: str | None) -> str:
    """Make the drafts the patterns' definitions, each by an edit that can be undone."""
    waiting = [record for record in records if record["status"] == "draft"]
    with db.atomic():
        for record in waiting:
            reason = why or f"Drafted from {counted(record['n_lines'], 'tagged line')}"
            reword(db, record["lemma"], record["pattern_id"], definition=record["draft"], why=reason)
            record.update(status="taken", definition=record["draft"])
    if not waiting:
        return "Nothing was taken. To replace a pattern's definition with its draft, name the pattern."
    undo = command_line(db.path, "edit", "undo")
    return f"Took {counted(len(waiting), 'draft')} into the entry. `{undo}` takes back one at a time."


def _caveats(records: list[dict[str, Any]], without_lines: list[str], names: Names) -> list[str]:
    notes = []
    thin = [names.label(record["pattern_id"]) for record in records if record["n_lines"] < _FEW_LINES]
    if thin:
        notes.append(f"Drafted from fewer than {_FEW_LINES} lines, and so unsure: {listed(thin, 8)}.")
    if without_lines:
        notes.append(f"No draft, for want of tagged lines: {listed([*map(names.label, without_lines)], 8)}.")
    return notes


def _page(records: list[dict[str, Any]], names: Names) -> Iterator[str]:
    for record in sorted(records, key=lambda record: -record["n_lines"]):
        yield f"Pattern {names.whole(record['pattern_id'])}, from {counted(record['n_lines'], 'line')}"
        yield paragraph(record["draft"], label=f"{record['status'].capitalize()}:")
        if record["definition"] and record["status"] == "draft":
            yield paragraph(record["definition"], label="Entry:")
        yield from (paragraph(phrase, 10) for phrase in record["evidence"].split("; "))
        yield ""
