"""Tag a lemma's lines: all that the tagging page reads and writes."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING, Any

from pdevdb.api.answer import study_notes
from pdevdb.api.drafts import draft
from pdevdb.api.lines import lemma_with_lines
from pdevdb.api.suggestions import open_pool, present_tags
from pdevdb.api.tag_changes import Pattern, PatternChange, Saver, TagChange, own_tags, patterns_of
from pdevdb.classify.concordance import concordance, grouped
from pdevdb.classify.suggestions import POOL_LINES
from pdevdb.common.errors import PdevdbError
from pdevdb.common.wording import command_line
from pdevdb.facts.editor import clean
from pdevdb.facts.tagging import Tag, set_tags
from pdevdb.reading.limits import MAX_ID
from pdevdb.reading.readers.tags import EXPLOITATIONS, TAGGER, parse_tags
from pdevdb.store import Database

if TYPE_CHECKING:
    from pdevdb.classify.pool import Pool, Suggestions

__all__ = ["EXPLOITATIONS", "Desk", "Pattern", "PatternChange", "Tag", "TagChange"]

Record = dict[str, Any]


class Desk:
    """One annotator's work on one lemma. The file is open only while a method runs.

    With `hide_suggestions`, nothing that it returns depends on the classifier or on other people's tags.
    """

    def __init__(
        self,
        path: Path,
        lemma: str,
        *,
        annotator: str | None = None,
        hide_suggestions: bool = False,
        encoder: str | None = None,
    ) -> None:
        if hide_suggestions and annotator is None:
            raise PdevdbError("An independent annotator needs a name of their own", "Add --annotator NAME.")
        if hide_suggestions and encoder:
            raise PdevdbError("Only suggestions use an encoder", "Leave out --encoder or --hide-suggestions.")
        self.path = path
        self.hide_suggestions = hide_suggestions
        self.turn = RLock()  # A server answers several requests at once, and only one may have the file.
        self._encoder = encoder
        self._pool: Pool | None = None
        self._patterns: list[Pattern] = []
        with self._open() as db:
            self.lemma = lemma_with_lines(db, lemma)
            self.annotator = _annotator(db, TAGGER if annotator is None else annotator)
            self.made_up = bool(db.value("SELECT made_up FROM study"))
            self.notes = _exclusion_notes(db, self.annotator) + study_notes(db)
            if not hide_suggestions:  # Any download or long wait comes now, in sight of whoever asked.
                self._open_pool(db)
        names = (str(path.resolve()), self.lemma, self.annotator)
        self.identity = hashlib.sha256(ascii(names).encode()).hexdigest()[:16]

    def file_stamp(self) -> str:
        """Return a text that changes with the file, without opening it."""
        status = self.path.stat() if self.path.exists() else None
        return f"{status.st_mtime_ns}-{status.st_size}" if status else "missing"

    def state(self, *, alone: bool = False) -> Record:
        """Return the entry and the annotator's tags; and other people's, unless they work `alone`."""
        with self._open() as db:
            return self._state(db, alone)

    def lines(self, *, alone: bool = False) -> list[Record]:
        """Return the tagged lines and up to 2,000 others, in a shuffled order that is the same for everyone."""
        with self._open() as db:
            tagged = own_tags(db, self.lemma, self.annotator).keys() | self._others(db, alone).keys()
            records = concordance(db, self.lemma, [], untagged=False)
        records.sort(key=lambda line: hashlib.md5(line["kwic_id"].encode(), usedforsecurity=False).digest())
        untagged = [line["kwic_id"] for line in records if line["kwic_id"] not in tagged]
        shown = tagged | set(untagged[:POOL_LINES])
        columns = ("kwic_id", "left", "node", "right")
        return [{name: line[name] for name in columns} for line in records if line["kwic_id"] in shown]

    def groups(self, kwic_ids: Sequence[str]) -> dict[str, str]:
        """Return each line's construction. That is a reading aid, and no pattern."""
        with self._open() as db:
            lines = grouped(db, self.lemma, [{"kwic_id": kwic_id} for kwic_id in kwic_ids])
        return {line["kwic_id"]: line["construction"] for line in lines}

    def suggest(self, tags: Mapping[str, str | None], *, has_new_lines: bool = False) -> "Suggestions":
        """Return the order, guesses and accuracy that follow from these tags, saved or not. Nothing is stored."""
        self._require_suggestions()
        pool = self._pool
        if pool is None or has_new_lines:
            with self._open() as db:
                pool = self._open_pool(db)
        return pool.suggest(tags)

    def drafts(self) -> list[Record]:
        """Return a drafted definition for each pattern that has tagged lines."""
        self._require_suggestions()
        with self._open() as db:
            rows = draft(db, self.lemma).rows
            return [dict(zip(rows.columns, row, strict=True)) for row in rows.fetchall()]

    def tag(self, tags: Mapping[str, str | None]) -> None:
        """Give KWICs these tags outright, written as in a sheet: `2`, `2.f`, `u` or `x`. None takes a tag away."""
        with self._open() as db:
            ids = {pattern.pattern_id for pattern in patterns_of(db, self.lemma)}
            set_tags(db, self.lemma, self.annotator, {kwic_id: _read(tag, ids) for kwic_id, tag in tags.items()})

    def save_tags(self, tab: str, changes: Sequence[TagChange], *, alone: bool = False) -> Record:
        """Make the changes, and return the new `state` and those that were `refused`. `tab` names their maker."""
        with self._open() as db:
            with db.writing(only=()):
                refused = Saver(db, self.lemma, self.annotator, tab).save_tags(changes)
            reasons = [{"step": change.step, "kwic_id": change.kwic_id, "reason": why} for change, why in refused]
            return {"state": self._state(db, alone), "refused": reasons}

    def save_pattern(self, tab: str, change: PatternChange, *, alone: bool = False) -> Record:
        """Add or reword a pattern. Return the new `state`, and the `fault` if the change was refused."""
        fault = None
        with self._open() as db:
            is_held = False
            try:
                with db.writing(only=()):
                    is_held = True
                    Saver(db, self.lemma, self.annotator, tab).save_pattern(change)
            except PdevdbError as error:
                if not is_held:  # The fault is the file's, and the same change may succeed later.
                    raise
                fault = str(error)
            return {"state": self._state(db, alone), "fault": fault}

    @contextmanager
    def _open(self) -> Iterator[Database]:
        with self.turn, Database(self.path) as db:
            yield db

    def _open_pool(self, db: Database) -> "Pool":
        self._patterns = patterns_of(db, self.lemma)
        self._pool = open_pool(db, self.lemma, encoder=self._encoder)
        return self._pool

    def _state(self, db: Database, alone: bool) -> Record:
        patterns = patterns_of(db, self.lemma)
        if patterns != self._patterns:  # The classifier learns from the wording too.
            self._pool = None
        tags = own_tags(db, self.lemma, self.annotator)
        return {
            "revision": db.value("SELECT coalesce(max(revision), 0) FROM revision"),
            "n_lines": db.value("SELECT count(text) FROM kwic WHERE lemma = ?", self.lemma),
            "patterns": [pattern._asdict() for pattern in patterns],
            "tags": list(tags.items()),
            "others": [(kwic_id, tag) for kwic_id, tag in self._others(db, alone).items() if kwic_id not in tags],
        }

    def _others(self, db: Database, alone: bool) -> dict[str, str | None]:
        return {} if alone or self.hide_suggestions else present_tags(db, self.lemma)

    def _require_suggestions(self) -> None:
        if self.hide_suggestions:
            raise PdevdbError("Suggestions and drafts are hidden from this annotator")


def _read(written: object, pattern_ids: set[str]) -> list[Tag]:
    if written is None:
        return []
    if not isinstance(written, str):
        raise PdevdbError(f"The tag {written!r} is not text", f'Put it in quotes: "{written}".')
    tags = [(written, None)] if written in pattern_ids else parse_tags(written)
    if tags is None:
        raise PdevdbError(f"{written!r} is no tag", "Write a pattern's id, an exploitation such as 2.f, u or x.")
    return [Tag(*tag) for tag in tags]


def _annotator(db: Database, typed: str) -> str:
    """Return the name as the study spells it, or refuse one under which a person's tags do not belong."""
    name = clean(typed)
    if not name or len(name) > MAX_ID or not name.isprintable():
        raise PdevdbError(f"{typed[:40]!r} cannot be an annotator's name", "Give a short one, such as Ann.")
    query = "FROM annotator WHERE lower(annotator) = lower($1) ORDER BY annotator = $1 DESC LIMIT 1"
    for known in db.records(query, name):
        if known["anonymous"] or known["annotator_group"] == "model":
            raise PdevdbError(f"The annotator {known['annotator']} is no one person", "Give --annotator your own name.")
        return str(known["annotator"])
    return name


def _exclusion_notes(db: Database, annotator: str) -> list[str]:
    if not db.value("SELECT excluded FROM annotator WHERE annotator = ?", annotator):
        return []
    command = command_line(db.path, "include", annotator)
    return [f"{annotator} is excluded, so these tags will count in no result until you run: {command}"]
