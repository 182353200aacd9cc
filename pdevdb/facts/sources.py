"""Which files the study has loaded, and so which of a load's files are new, changed, moved or already held."""

import os
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from pdevdb.common.wording import listed
from pdevdb.reading.options import LoadOptions
from pdevdb.reading.sources import Source, is_in_set
from pdevdb.store import Database

# One file gives other facts under another of these, as a corpus does for each lemma.
_NAMING_OPTIONS = ("--lemma ", "--annotator ")


class Loaded(NamedTuple):
    """The newest loaded version of a file."""

    source_id: int
    path: str
    relative_path: str | None
    checksum: str
    kind: str | None
    options: list[str]
    n_faults: int
    revision: int
    is_traced: bool
    rounds: list[str]


class LoadedFiles:
    def __init__(self, db: Database, options: LoadOptions) -> None:
        self._db, self._options = db, options
        self._given = options.about_files()
        self._folder = db.path.resolve().parent
        self._at: dict[str | None, list[Loaded]] = defaultdict(list)  # By path, and by relative path.
        self._with_checksum: dict[str, list[Loaded]] = defaultdict(list)
        rows = db.execute(f"""
            SELECT {", ".join(Loaded._fields[:-1])}, coalesce(rounds, []) FROM source
            LEFT JOIN (
                SELECT source_id, list(DISTINCT round) AS rounds FROM detail.source_lemma
                WHERE round IS NOT NULL GROUP BY source_id
            ) USING (source_id)
            WHERE replaced_in IS NULL ORDER BY source_id DESC
        """)
        for loaded in map(Loaded._make, rows.fetchall()):
            self._with_checksum[loaded.checksum].append(loaded)
            for place in {loaded.path, loaded.relative_path}:
                self._at[place].append(loaded)
        self._has_files = bool(self._at)

    def to_read(self, sources: list[Source]) -> list[Source]:
        """Return the files that are new or changed, with those that can only be read together with them."""
        pending = [source for source in sources if not self.held(source)]
        if pending and self._options.is_corpus:
            return sources
        locations = {source.location for source in pending}
        has_set = any(map(is_in_set, pending))
        return [source for source in sources if source.location in locations or (has_set and is_in_set(source))]

    def held(self, source: Source) -> Loaded | None:
        """Return the record of this very file, if reading it again could give nothing new."""
        if not self._has_files:
            return None
        for loaded in self._with_checksum[source.checksum]:
            is_same_file = loaded.path == source.location or not (loaded.is_traced or Path(loaded.path).exists())
            is_whole = not loaded.n_faults and bool(loaded.kind or not source.named)
            is_for_other_round = source.named and self._is_of_other_round(loaded)
            if is_same_file and is_whole and self._has_options(loaded) and not is_for_other_round:
                return loaded
        return None

    def earlier(self, source: Source) -> Loaded | None:
        """Return the version that this file replaces: the one at its place, or one that has moved here."""
        candidates = self._at[source.location]
        if not candidates:
            elsewhere = self._at[self.relative_path(source)] + self._with_checksum[source.checksum]
            candidates = [loaded for loaded in elsewhere if not Path(loaded.path).exists()]
        naming = _naming(self._given)
        for loaded in candidates:
            if _naming(loaded.options) == naming:
                return loaded
        return candidates[0] if len(candidates) == 1 and not naming else None

    def twin(self, source: Source) -> Loaded | None:
        """Return a loaded file of which this is a copy."""
        return next(iter(self._with_checksum[source.checksum]), None)

    def relative_path(self, source: Source) -> str:
        try:
            return os.path.relpath(source.location, self._folder)
        except ValueError:  # On Windows, another drive.
            return source.location

    def notes_on_skipped(self, sources: Iterable[Source]) -> list[str]:
        skipped = [loaded for loaded in map(self.held, sources) if loaded]
        notes = []
        if any(map(self._is_of_other_round, skipped)):
            notes.append(
                "A folder's unchanged files stay in the round that they were loaded in. "
                f"To take one for round {self._options.round} too, name it."
            )
        changed_since = """
            SELECT count(*) FROM revision SEMI JOIN (FROM detail.change WHERE NOT is_added) USING (revision)
            WHERE revision > ? AND undone_by IS NULL AND action <> 'undo'"""
        if skipped and self._db.value(changed_since, min(loaded.revision for loaded in skipped)):
            notes.append("An unchanged file changes nothing, so later corrections and edits still stand.")
        return notes

    def notes_on_deleted(self, paths: Iterable[Path], sources: list[Source]) -> list[str]:
        """Return a note if one of these folders no longer has a file that was loaded from it."""
        folders = [path.resolve() for path in paths if path.is_dir()]
        if not folders or not self._has_files:
            return []
        checksums = {source.checksum for source in sources}
        others = [
            each for checksum, files in self._with_checksum.items() if checksum not in checksums for each in files
        ]
        places = sorted({Path(loaded.path) for loaded in others if loaded.kind})
        names = [path.name for path in places if any(map(path.is_relative_to, folders)) and not path.exists()]
        if not names:
            return []
        return [
            f"The folder no longer has {listed(names, 5)}, whose rows stay in the study. "
            "`pdevdb exclude` leaves an annotator out, and `pdevdb sql --write` deletes rows."
        ]

    def _has_options(self, loaded: Loaded) -> bool:
        if self._options.is_corpus:  # Without --sample it gives more lines.
            return loaded.options == self._given
        return set(loaded.options).issuperset(self._given)

    def _is_of_other_round(self, loaded: Loaded) -> bool:
        return bool(self._options.round) and any(round != self._options.round for round in loaded.rounds)


def _naming(options: list[str]) -> set[str]:
    return {option for option in options if option.startswith(_NAMING_OPTIONS)}


def forget_files(db: Database, revision: int) -> None:
    """Forget the files that came with a revision, and go back to the versions that they replaced."""
    loaded_then = f"source_id IN (SELECT source_id FROM source WHERE revision = {revision})"
    db.execute(f"""
        DELETE FROM detail.source_row WHERE {loaded_then};
        DELETE FROM detail.source_lemma WHERE {loaded_then};
        DELETE FROM source WHERE revision = {revision};
        UPDATE source SET replaced_in = NULL WHERE replaced_in = {revision}
    """)
