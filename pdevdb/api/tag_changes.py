"""Save what was typed on a tagging page, unless the study has changed under it.

A change says what its maker saw, and has a step number that counts up within its tab. The revision's reason names the
tab and the step. So a change that is sent twice is made once, and a tab can tell its own tags from anyone else's.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from pdevdb.api import edit
from pdevdb.common.errors import PdevdbError
from pdevdb.facts.editor import clean
from pdevdb.facts.tables import NO_PATTERN
from pdevdb.facts.tagging import Tag, set_tags
from pdevdb.store import Database

_CHANGED_ELSEWHERE = "Its tag was changed elsewhere in the meantime."


class Pattern(NamedTuple):
    pattern_id: str  # Or unclassified, or not_this_verb.
    definition: str | None = None
    implicature: str | None = None

    @property
    def wording(self) -> tuple[str | None, str | None]:
        return clean(self.definition), clean(self.implicature)


class TagChange(NamedTuple):
    step: int
    seen: int  # The study's last revision when the page showed these patterns.
    kwic_id: str
    before: Sequence[Tag]
    after: Sequence[tuple[Pattern, str | None]]  # Each with its exploitation.
    is_undo: bool = False


class PatternChange(NamedTuple):
    step: int
    seen: int
    before: Pattern | None  # None for a new pattern.
    after: Pattern
    is_draft: bool = False


def patterns_of(db: Database, lemma: str) -> list[Pattern]:
    query = "SELECT pattern_id, definition, implicature FROM pattern WHERE lemma = ? ORDER BY natural_key(pattern_id)"
    return [Pattern(*row) for row in db.execute(query, lemma).fetchall()]


def own_tags(db: Database, lemma: str, annotator: str) -> dict[str, list[Tag]]:
    query = """
        SELECT kwic_id, pattern_id, exploitation FROM best_pattern WHERE lemma = ? AND annotator = ?
        ORDER BY natural_key(pattern_id)"""
    tags: dict[str, list[Tag]] = {}
    for kwic_id, *tag in db.execute(query, lemma, annotator).fetchall():
        tags.setdefault(kwic_id, []).append(Tag(*tag))
    return tags


class Saver:
    """Makes one tab's changes. Use it while the file is held for writing, so that nothing it has read can change."""

    def __init__(self, db: Database, lemma: str, annotator: str, tab: str) -> None:
        self._db, self._lemma, self._annotator = db, lemma, annotator
        self._mark = f"on the tagging page, tab {tab}, step "
        self._patterns = patterns_of(db, lemma)
        query = r"SELECT max(try_cast(regexp_extract(why, '\d+$') AS BIGINT)) FROM revision WHERE contains(why, ?)"
        self._last_step: int = db.value(query, self._mark) or 0

    def save_tags(self, changes: Sequence[TagChange]) -> list[tuple[TagChange, str]]:
        """Make the changes in their order, as one revision. Return those that were refused, each with the reason."""
        tags = own_tags(self._db, self._lemma, self._annotator)
        kwic_ids = set(self._db.value("SELECT list(kwic_id) FROM kwic WHERE lemma = ?", self._lemma) or ())
        refused = self._lost_since([change for change in changes if change.step <= self._last_step], tags)
        made: dict[str, list[Tag]] = {}
        for change in changes:
            if change.step <= self._last_step:
                continue
            try:
                if change.kwic_id not in kwic_ids:
                    raise PdevdbError("The line has been removed from the study.")
                present = tags.get(change.kwic_id, [])
                wanted = self._wanted(change)
                if set(wanted) != set(present):
                    self._require_unchanged(change, present, is_own=change.kwic_id in made)
                    made[change.kwic_id] = tags[change.kwic_id] = wanted
                elif not change.is_undo and change.kwic_id not in made and set(change.before) == set(present):
                    made[change.kwic_id] = wanted  # The annotator confirms it, on today's wording.
            except PdevdbError as error:
                refused.append((change, str(error)))
        if made:
            set_tags(self._db, self._lemma, self._annotator, made, f"Tagged {self._mark}{changes[-1].step}")
        return refused

    def save_pattern(self, change: PatternChange) -> None:
        """Add or reword a pattern, or raise an error that says why not."""
        if change.step <= self._last_step:
            return
        why = f"{'Draft taken' if change.is_draft else 'Written'} {self._mark}{change.step}"
        make = edit.reword if change.before else edit.add
        pattern_id = self._present_id(change.before, change.seen) if change.before else change.after.pattern_id
        definition, implicature = change.after.wording
        make(self._db, self._lemma, pattern_id, definition=definition, implicature=implicature, why=why)

    def _wanted(self, change: TagChange) -> list[Tag]:
        return [Tag(self._present_id(pattern, change.seen), exploitation) for pattern, exploitation in change.after]

    def _lost_since(self, repeated: list[TagChange], tags: dict[str, list[Tag]]) -> list[tuple[TagChange, str]]:
        """Of changes whose answer never reached the page, return those that the study does not show."""
        last_of_line = {change.kwic_id: change for change in repeated}
        return [
            (change, "The line or its pattern was changed elsewhere in the meantime.")
            for change in last_of_line.values()
            if {(pattern.pattern_id, how) for pattern, how in change.after} != set(tags.get(change.kwic_id, []))
        ]

    def _require_unchanged(self, change: TagChange, present: list[Tag], *, is_own: bool) -> None:
        if set(change.before) != set(present):
            raise PdevdbError(_CHANGED_ELSEWHERE)
        if change.is_undo and not is_own and not self._tagged_here_last(change.kwic_id):
            raise PdevdbError(_CHANGED_ELSEWHERE)

    def _tagged_here_last(self, kwic_id: str) -> bool:
        # An annotator's first tags may be only counted in the history, with no kwic_id.
        query = """
            SELECT contains(why, ?) FROM history
            WHERE table_name = 'best_pattern' AND lemma = ? AND annotator = ? AND coalesce(kwic_id = ?, true)
            ORDER BY revision DESC LIMIT 1"""
        return bool(self._db.value(query, self._mark, self._lemma, self._annotator, kwic_id))

    def _present_id(self, shown: Pattern, seen: int) -> str:
        """Return today's id of the pattern that the page showed. Its wording tells which that is."""
        if shown.pattern_id in NO_PATTERN:
            return shown.pattern_id
        alike = [pattern.pattern_id for pattern in self._patterns if pattern.wording == shown.wording]
        is_edited = self._last_edit_elsewhere > seen
        if shown.pattern_id in alike and not is_edited:
            return shown.pattern_id
        if len(alike) == 1 and any(shown.wording):
            return alike[0]
        raise PdevdbError(f"Pattern {shown.pattern_id} was changed in the meantime. Read it again.")

    @cached_property
    def _last_edit_elsewhere(self) -> int:
        query = """
            SELECT coalesce(max(revision), 0) FROM history
            WHERE lemma = ? AND table_name IN ('pattern', 'detail.wording') AND NOT contains(coalesce(why, ''), ?)"""
        return int(self._db.value(query, self._lemma, self._mark))
