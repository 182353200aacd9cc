"""One load from end to end: read each file into staged rows, refuse what is unsound, and merge the rest."""

from collections.abc import Iterator

from pdevdb.common.progress import track, working
from pdevdb.common.wording import counted, listed
from pdevdb.facts.merge import NOUNS
from pdevdb.facts.storing import store
from pdevdb.reading.batch import Batch
from pdevdb.reading.cells import Cells
from pdevdb.reading.choosing import file_reader, table_reader
from pdevdb.reading.faults import LoadError, shown, unreadable
from pdevdb.reading.headers import UnknownTableError, open_tables
from pdevdb.reading.kinds import KINDS, declared_kind, renamings
from pdevdb.reading.limits import MAX_FILE_BYTES
from pdevdb.reading.options import LoadOptions
from pdevdb.reading.outcome import Outcome
from pdevdb.reading.readers.corpus import read_corpus
from pdevdb.reading.readers.entries import read_text
from pdevdb.reading.sources import TEXT_SUFFIXES, Source
from pdevdb.reading.table import Table
from pdevdb.reading.text import check_encoding
from pdevdb.reading.workbook import BINARY_TABLES
from pdevdb.store import Database

_TABLES = (".csv", ".tsv", ".tab", *BINARY_TABLES)
_PACKED = (".zip", ".gz", ".bz2", ".xz", ".7z", ".tar", ".tgz")


def take_in(db: Database, sources: list[Source], options: LoadOptions) -> Outcome:
    """Write all that is sound, within the caller's transaction. The outcome lists the faults."""
    check_encoding(options.encoding)
    renamed = renamings(options.columns or ())
    batch = Batch(db, options)
    tables: list[tuple[Table, Source]] = []
    corpus = [source for source in sources if options.is_corpus and source.kind == options.kind]
    if corpus:
        read_corpus(batch, corpus)
    for source in sources if not corpus else [source for source in sources if source.kind != options.kind]:
        with batch.reporting(source):
            tables += ((table, source) for table in _open(batch, source))
    for ours in renamed.values():
        if tables and not any(ours in table.header for table, _ in tables):
            batch.note(f"No table has the column that --column gives for {ours}.")
    tables.sort(key=lambda each: _turn(each[0]))
    for table, source in track(tables, "Reading", len(tables)):
        with batch.reporting(source):
            _read_table(batch, table, source)
    with working("Loading"):
        store(batch)
    batch.drop()
    for source in sources:
        if source.named and not (source.n_rows or source.n_faults) and any(source is each for _, each in tables):
            batch.note(f"{source.path} has a header but no rows.")
    outcome = batch.outcome
    if NOUNS["extra_value"] in outcome.added and batch.extra_columns:
        names = listed([shown(name) for name in batch.extra_columns], 8)
        batch.note(
            f"Kept as other cells, and not read as ratings or tags: {names}. --column gives a column its meaning."
        )
    outcome.faults = batch.all_faults()
    outcome.n_read = sum(bool(source.read_as) for source in sources)
    if outcome.faults and not (options.skip_invalid or outcome.refusal):
        n_faults = counted(batch.n_faults, "fault")
        outcome.refusal = f"Found {n_faults}. Mend the files, or add --skip-invalid to load the other rows."
    elif sources and not outcome.n_read and not db.value("SELECT count(*) FROM lemma"):
        outcome.refusal = " ".join(["No file holds data that can be read.", *outcome.notes])
    return outcome


def _turn(table: Table) -> tuple[bool, int]:
    """Ratings that state no scale come last, when another file may have stated it."""
    return table.kind.name in ("ratings", "sheet") and not table.scale, KINDS.index(table.kind)


def _open(batch: Batch, source: Source) -> Iterator[Table]:
    """The file's tables, to be read in the order of their kinds. Any other file is read at once."""
    path, suffix = source.path, source.path.suffix.lower()
    kind = declared_kind(source.kind) if source.kind else None
    reader = file_reader(path, kind)
    if not (reader or source.named or suffix in _TABLES + TEXT_SUFFIXES):
        batch.note(f"Passed over {path}: pdevdb does not read {suffix} files from a folder.")
        return
    if path.stat().st_size > MAX_FILE_BYTES:
        raise unreadable(str(path), f"the file is larger than {MAX_FILE_BYTES // 10**9} GB", "Split it into batches.")
    if suffix in _PACKED:
        raise unreadable(str(path), "the file is packed", "Unpack it, and load what is inside.")
    if reader:
        reader(batch, source)
        return
    for found in open_tables(path, batch.options, kind):
        if isinstance(found, Table):
            yield found
        elif isinstance(found, UnknownTableError) and suffix not in BINARY_TABLES and kind in (None, "patterns"):
            read_text(batch, source, found)
        else:
            for fault in found.faults:
                batch.report(fault, source)


def _read_table(batch: Batch, table: Table, source: Source) -> None:
    cells = Cells(batch, table, source)
    n_rows = cells.count()
    try:
        table_reader(table.kind)(cells)
    except LoadError:
        cells.verify()  # Its other faults are wanted in the same pass.
        raise
    cells.close()
    source.read_as.append(table.kind.name)
    source.n_rows += n_rows
