"""What the steps of one load share: the staged rows, the revision, and each file's place in the record of sources."""

import json
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from pdevdb.facts.revision import Revision
from pdevdb.facts.rounds import JUDGMENTS
from pdevdb.facts.sources import Loaded, LoadedFiles
from pdevdb.facts.tables import FACT_TABLES, FactTable
from pdevdb.reading.batch import Batch
from pdevdb.reading.faults import Fault, readable_name
from pdevdb.reading.sources import Source

# Temporary tables. The first has each origin's source_id.
ORIGINS = "loading_origin"
# source_id; earlier_id, the version that it replaces; like_id, that or a file of which it is a copy.
FILES = "loading_file"
# source_id and lemma of the staged rows as they were read, and is_judged if any of them is a judgment.
FILE_LEMMAS = "loading_file_lemma"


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
        # Whether any file means an earlier round of a lemma, or an earlier version of its entry. Placing finds out.
        self.has_earlier_rounds = self.has_earlier_versions = False
        replaced: set[int] = set()
        first_id = self.db.value("SELECT coalesce(max(source_id), 0) + 1 FROM source")
        for source_id, source in enumerate(sources, first_id):
            earlier = loaded.earlier(source)
            if earlier and earlier.source_id in replaced:
                earlier = None
            if earlier:
                replaced.add(earlier.source_id)
            self.files[source_id] = File(source, source_id, earlier, earlier or loaded.twin(source))
        self.is_reload = bool(replaced)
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
        files = self.files.values()
        id_of = {file.source.location: file.source_id for file in files}
        origins = {n: id_of[each.source.location] for n, each in enumerate(self.batch.origins) if each.source}
        self.batch.temporary(_numbers(origin=origins, source_id=origins.values()), name=ORIGINS)
        earlier_ids = [file.earlier.source_id if file.earlier else None for file in files]
        like_ids = [file.like.source_id if file.like else None for file in files]
        self.batch.temporary(_numbers(source_id=self.files, earlier_id=earlier_ids, like_id=like_ids), name=FILES)

    def _lemmas(self) -> str:
        """Fill FILE_LEMMAS, and return a query for the lemmas that the load's rows have or had."""
        uses = [
            f"SELECT DISTINCT origin, lemma, {fact in JUDGMENTS} AS is_judged FROM {fact.staged}"
            for fact in self.staged()
            if "lemma" in fact.ids
        ] or ["SELECT 0 AS origin, '' AS lemma, false AS is_judged LIMIT 0"]
        self.batch.temporary(
            f"""SELECT source_id, lemma, bool_or(is_judged) AS is_judged
            FROM ({" UNION ALL ".join(uses)}) LEFT JOIN {ORIGINS} USING (origin) GROUP BY ALL""",
            name=FILE_LEMMAS,
        )
        earlier = is_among_files([file.earlier.source_id for file in self.files.values() if file.earlier])
        return f"SELECT lemma FROM {FILE_LEMMAS} UNION ALL SELECT lemma FROM detail.source_lemma WHERE {earlier}"


def is_among_files(source_ids: Collection[int]) -> str:
    """Return SQL that tells the rows of these files."""
    return f"source_id IN ({_numbers(source_id=source_ids)})" if source_ids else "false"


def _numbers(**columns: Iterable[int | None]) -> str:
    """Return a query with these columns of whole numbers."""
    lists = {name: json.dumps(list(numbers)) for name, numbers in columns.items()}
    return "SELECT " + ", ".join(f"unnest('{numbers}'::INTEGER[]) AS {name}" for name, numbers in lists.items())
