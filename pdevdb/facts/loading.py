"""What the steps of one load share: the staged rows, the revision, and each file's place in the record of sources."""

from collections.abc import Sequence
from dataclasses import dataclass

from pdevdb.facts.revision import Revision
from pdevdb.facts.sources import Loaded, LoadedFiles
from pdevdb.facts.tables import FACT_TABLES, FactTable
from pdevdb.reading.batch import Batch, by_column
from pdevdb.reading.faults import Fault, readable_name
from pdevdb.reading.sources import Source

# Temporary tables. The first has each origin's source_id.
ORIGINS = "loading_origin"
# source_id; earlier_id, the version that it replaces; like_id, that or a file of which it is a copy.
FILES = "loading_file"


@dataclass
class File:
    source: Source
    source_id: int
    earlier: Loaded | None
    like: Loaded | None


class Loading:
    """Make it when the files are read, and before any fact changes."""

    def __init__(self, batch: Batch, sources: list[Source], loaded: LoadedFiles) -> None:
        self.batch, self.db, self.loaded = batch, batch.db, loaded
        self.files: dict[int, File] = {}
        self.renumbered: list[str] = []  # The lemmas to which the files have given other ids.
        self.rewritten: set[int] = set()  # The files whose staged rows are no longer all as they were read.
        replaced: set[int] = set()
        first_id = self.db.value("SELECT coalesce(max(source_id), 0) + 1 FROM source")
        for source_id, source in enumerate(sources, first_id):
            earlier = loaded.earlier(source)
            if earlier and earlier.source_id in replaced:
                earlier = None
            if earlier:
                replaced.add(earlier.source_id)
            self.files[source_id] = File(source, source_id, earlier, earlier or loaded.twin(source))
        self._list_files()
        self.revision = Revision(self.db, lemmas=self._lemmas())

    def staged(self) -> list[FactTable]:
        return [fact for fact in FACT_TABLES if fact.table in self.batch.staged]

    def with_source(self, fact: FactTable) -> str:
        """Return a query for the staged rows that come from a file, with its source_id."""
        return f"FROM {fact.staged} JOIN {ORIGINS} USING (origin)"

    def fault(self, source_id: int, cause: str, remedy: str) -> None:
        source = self.files[source_id].source
        self.batch.report(Fault(readable_name(str(source.path)), None, None, cause, remedy), source)

    def _list_files(self) -> None:
        id_of = {file.source.location: file.source_id for file in self.files.values()}
        origins = [(n, id_of[each.source.location]) for n, each in enumerate(self.batch.origins) if each.source]
        self._as_table(ORIGINS, "origin source_id", origins)
        files = [
            (file.source_id, file.earlier and file.earlier.source_id, file.like and file.like.source_id)
            for file in self.files.values()
        ]
        self._as_table(FILES, "source_id earlier_id like_id", files)

    def _as_table(self, name: str, columns: str, rows: Sequence[Sequence[object]]) -> None:
        self.batch.temporary(f"SELECT {', '.join(f'0 AS {column}' for column in columns.split())} LIMIT 0", name=name)
        if rows:
            self.db.insert(name, by_column(columns, rows))

    def _lemmas(self) -> str:
        """Return a query for the lemmas that the files have or had."""
        queries = [f"SELECT DISTINCT lemma FROM {fact.staged}" for fact in self.staged() if "lemma" in fact.ids]
        queries.append(f"SELECT lemma FROM detail.source_lemma WHERE source_id IN (SELECT earlier_id FROM {FILES})")
        return " UNION ".join(queries)
