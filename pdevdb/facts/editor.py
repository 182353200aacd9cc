"""The steps that edits of one entry share."""

import re
import unicodedata
from collections.abc import Sequence

from pdevdb.common.errors import PdevdbError
from pdevdb.facts import rounds
from pdevdb.facts.names import plain_pattern_id
from pdevdb.facts.renumbering import Wording
from pdevdb.facts.revision import lemma_query
from pdevdb.facts.slots import parse, parse_or_refuse
from pdevdb.facts.tables import NO_PATTERN
from pdevdb.notation import NotationError
from pdevdb.reading.faults import shown
from pdevdb.reading.limits import MAX_CELL, MAX_ID, MAX_PATTERNS
from pdevdb.store import Database
from pdevdb.store.language import language_of
from pdevdb.store.lookup import find_pattern

# What a sheet would read as no pattern, as several, or as an exploitation of one.
_READ_OTHERWISE = re.compile(rf"(?i)u|x|na|n/a|-|_|{'|'.join(NO_PATTERN)}|.*[,;|=].*|.*\d\.[acfs]")


class Editor:
    def __init__(self, db: Database, lemma: str, revision: int) -> None:
        self.db, self.lemma, self._revision = db, lemma, revision
        self.language = language_of(db)

    def find(self, typed: Sequence[str]) -> list[str]:
        """Return the ids of the patterns meant, each once, in the order given."""
        return list(dict.fromkeys(find_pattern(self.db, self.lemma, name) for name in typed))

    def ids(self) -> list[str]:
        return self.db.value("SELECT list(pattern_id) FROM pattern WHERE lemma = ?", self.lemma) or []

    def wording(self, pattern_id: str) -> Wording:
        query = "SELECT definition, implicature FROM pattern WHERE lemma = ? AND pattern_id = ?"
        return Wording(*self.db.execute(query, self.lemma, pattern_id).fetchall()[0])

    def end_version(self) -> None:
        """Keep the entry and its judgments as they are. Call it before they change."""
        rounds.end_version(self.db, f"({lemma_query([self.lemma])})", self._revision)

    def new_id(self, typed: str, taken: Sequence[str]) -> str:
        """Return the id as it will be stored, or raise an error if it cannot stand beside those that are `taken`."""
        if not isinstance(typed, str):
            raise PdevdbError(f"The pattern id {typed!r} is not text", f'Put it in quotes: "{typed}".')
        id = clean(typed) or ""
        if not id or len(id) > MAX_ID or not id.isprintable() or _READ_OTHERWISE.fullmatch(id):
            raise PdevdbError(f"{shown(id)} cannot be a pattern's id", "Give a number, such as 7 or 2.1.")
        is_same = f"{plain_pattern_id('id')} = {plain_pattern_id('$1')}"
        other = self.db.value(f"SELECT id FROM unnest($2::VARCHAR[]) AS ids(id) WHERE {is_same}", id, list(taken))
        if other:
            spelt = "" if other == id else f", as {other}"
            raise PdevdbError(
                f"The id {id} is in use in {self.lemma}{spelt}", "Give another, or renumber that one too."
            )
        return id

    def insert(self, pattern_id: str) -> None:
        if len(self.ids()) >= MAX_PATTERNS:
            raise PdevdbError(f"{self.lemma} has {MAX_PATTERNS} patterns, which is the limit", "Merge or retire some.")
        self.db.execute("INSERT INTO pattern (lemma, pattern_id) VALUES (?, ?)", self.lemma, pattern_id)

    def write(self, pattern_id: str, wording: Wording) -> None:
        """Give a pattern this wording, or raise an error if its definition cannot be read."""
        if len(wording.implicature or "") > MAX_CELL:
            raise PdevdbError(f"The implicature has more than {MAX_CELL:,} characters", "Shorten it.")
        flag = None
        if wording.definition:
            flag = parse_or_refuse(self.lemma, pattern_id, wording.definition, self.language).flag
        # A flag that the old definition did not show came from a column of its own, and stays.
        old_flag = self._flag_in(self.wording(pattern_id).definition)
        self.db.execute(
            """UPDATE pattern SET definition = ?, implicature = ?, flag = coalesce(?, nullif(flag, ?))
            WHERE lemma = ? AND pattern_id = ?""",
            *(*wording, flag, old_flag, self.lemma, pattern_id),
        )

    def _flag_in(self, definition: str | None) -> str | None:
        try:
            return parse(self.lemma, definition, self.language).flag if definition else None
        except NotationError:  # Another program wrote it, and this edit mends it.
            return None


def clean(text: str | None) -> str | None:
    """Return text as a load would store it: with plain spaces, none around it, and its accents composed."""
    if text is None:
        return None
    if not text.isascii() and any(unicodedata.category(character) == "Cs" for character in text):
        raise PdevdbError("The text is not valid UTF-8", "Type it again, or give it in a file with `edit apply`.")
    return unicodedata.normalize("NFC", text.replace("\N{NO-BREAK SPACE}", " ")).strip() or None
