"""Revise entries. Each call is one revision, which `undo` takes back."""

from collections.abc import Iterator, Mapping, Sequence
from os import PathLike
from pathlib import Path

from pdevdb.analysis.diagnosis.names import labelled_texts
from pdevdb.api.answer import Answer
from pdevdb.api.records import typed_rows
from pdevdb.common.choices import several
from pdevdb.common.wording import command_line
from pdevdb.facts.edits import Edited, make_edits
from pdevdb.reading.edit_table import Edit, read_edits
from pdevdb.store import Database

_TEXTS = ("lemma", "action", "summary", "moved", "definition", "implicature", "needs_rating")
_COLUMNS = {"revision": "INTEGER"} | dict.fromkeys(_TEXTS, "VARCHAR")


def merge(
    db: Database,
    lemma: str,
    *patterns: str,
    definition: str | None = None,
    implicature: str | None = None,
    why: str | None = None,
    dry_run: bool = False,
) -> Answer:
    """Join patterns under the first one's id. Unless a wording is given, the patterns' own are joined."""
    return _answer(db, [Edit("merge", lemma, patterns, definition, implicature, why=why)], dry_run)


def split(
    db: Database,
    lemma: str,
    pattern: str,
    new: str,
    *,
    lines: Sequence[str],
    definition: str | None = None,
    implicature: str | None = None,
    why: str | None = None,
    dry_run: bool = False,
) -> Answer:
    """Move these lines of a pattern to a new one, which has the old wording unless another is given."""
    return _answer(db, [Edit("split", lemma, [pattern, new], definition, implicature, several(lines), why)], dry_run)


def add(
    db: Database,
    lemma: str,
    new: str,
    *,
    definition: str | None = None,
    implicature: str | None = None,
    lines: Sequence[str] = (),
    why: str | None = None,
    dry_run: bool = False,
) -> Answer:
    """Add a pattern, and give it any lines that are named."""
    return _answer(db, [Edit("add", lemma, [new], definition, implicature, several(lines), why)], dry_run)


def reword(
    db: Database,
    lemma: str,
    pattern: str,
    *,
    definition: str | None = None,
    implicature: str | None = None,
    why: str | None = None,
    dry_run: bool = False,
) -> Answer:
    """Change a pattern's definition or implicature. Its judgments are carried over until it is rated again."""
    return _answer(db, [Edit("reword", lemma, [pattern], definition, implicature, why=why)], dry_run)


def renumber(
    db: Database, lemma: str, moves: Mapping[str, str] | Sequence[str], *, why: str | None = None, dry_run: bool = False
) -> Answer:
    """Give patterns other ids, all at once: {"2": "3", "3": "2"} or ["2=3", "3=2"]."""
    pairs = [f"{old}={new}" for old, new in moves.items()] if isinstance(moves, Mapping) else several(moves)
    return _answer(db, [Edit("renumber", lemma, pairs, why=why)], dry_run)


def retire(db: Database, lemma: str, *patterns: str, why: str | None = None, dry_run: bool = False) -> Answer:
    """Take patterns out of the entry. Their lines become untagged."""
    return _answer(db, [Edit("retire", lemma, patterns, why=why)], dry_run)


def keep(
    db: Database, lemma: str, *patterns: str, remove: bool = False, why: str | None = None, dry_run: bool = False
) -> Answer:
    """Record that these patterns stay apart, so that merging them is no longer advised; or `remove` that record."""
    return _answer(db, [Edit("unkeep" if remove else "keep", lemma, patterns, why=why)], dry_run)


def pin(
    db: Database,
    lemma: str,
    pattern: str,
    *lines: str,
    remove: bool = False,
    why: str | None = None,
    dry_run: bool = False,
) -> Answer:
    """Make these KWICs examples of the pattern; or `remove` them as such."""
    return _answer(db, [Edit("unpin" if remove else "pin", lemma, [pattern], lines=lines, why=why)], dry_run)


def apply(
    db: Database,
    path: str | PathLike[str],
    *,
    encoding: str | None = None,
    why: str | None = None,
    dry_run: bool = False,
) -> Answer:
    """Make all the edits in a table, in their order, or none."""
    edits = read_edits(Path(path), encoding)
    if not edits:
        return Answer(typed_rows(db, [], _COLUMNS), ["The file has no edits, so nothing was changed."], list)
    return _answer(db, edits, dry_run, why)


def _answer(db: Database, edits: list[Edit], dry_run: bool, why: str | None = None) -> Answer:
    edited = make_edits(db, edits, why, dry_run=dry_run)
    records = []
    for edit, effect in edited.effects:
        texts = (edit.lemma, edit.action, effect.summary, effect.moved or None, *effect.wording)
        records.append(dict(zip(_COLUMNS, (edited.revision, *texts, edited.needs.get(edit.lemma)), strict=True)))
    notes = list(dict.fromkeys(note for _, effect in edited.effects for note in effect.notes))
    if len(edits) > 1:  # What is said of one pattern would be said of dozens.
        notes = [note for note in notes if "`pdevdb edit reword " not in note]
    if not edited.is_change:
        notes = ["The study is like that already, so nothing was changed."]
    elif dry_run:
        if [edit.action for edit in edits] == ["merge"]:
            preview = command_line(db.path, "merge", edited.effects[0][0].lemma, *edits[0].patterns)
            notes.append(f"`{preview}` shows what it would do to agreement.")
        notes.append("This was a dry run: nothing was changed.")
    else:
        notes.append(f"This is revision {edited.revision}. `{command_line(db.path, 'edit', 'undo')}` takes it back.")
        if edited.needs:
            notes.append(f"`{command_line(db.path, 'sheet', '--changed')}` writes workbooks for what needs rating.")
    page = list(_page(edited, dry_run))
    said = labelled_texts(db, page + notes)
    return Answer(typed_rows(db, records, _COLUMNS), said[len(page) :], lambda: said[: len(page)])


def _page(edited: Edited, dry_run: bool) -> Iterator[str]:
    if not edited.is_change:
        return
    for edit, effect in edited.effects:
        yield f"{edit.lemma}: {'would have ' * dry_run}{effect.summary}."
        if effect.moved:
            yield f"  {effect.moved}."
        for name, text in effect.wording._asdict().items():
            if text:
                yield f"  {name.capitalize()}: {text}"
    for lemma, needs in edited.needs.items():
        yield f"{'Would need' if dry_run else 'Needs'} rating in {lemma}: {needs}."
