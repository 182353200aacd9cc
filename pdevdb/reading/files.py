"""Read a load's files into staged rows. Small tables of one shape are read together."""

from collections.abc import Hashable, Iterator

from pdevdb.common.progress import track
from pdevdb.reading.batch import Batch
from pdevdb.reading.cells import Cells
from pdevdb.reading.choosing import file_reader, table_reader
from pdevdb.reading.exported import mark_exported
from pdevdb.reading.faults import LoadError, unreadable
from pdevdb.reading.headers import UnknownTableError, open_tables
from pdevdb.reading.kinds import KINDS, declared_kind, renamings
from pdevdb.reading.labels import settle_labels
from pdevdb.reading.pattern_ids import settle_pattern_ids
from pdevdb.reading.raw_rows import Part
from pdevdb.reading.readers.corpus import read_corpus
from pdevdb.reading.readers.entries import read_text
from pdevdb.reading.readers.groups import keep_group_cells, stage_groups
from pdevdb.reading.readers.raters import refuse_overlaps
from pdevdb.reading.sources import TEXT_SUFFIXES, Source
from pdevdb.reading.table import Table
from pdevdb.reading.text import check_encoding, check_size, is_gzipped, plain_path
from pdevdb.reading.unlisted import fill_unlisted
from pdevdb.reading.workbook import BINARY_TABLES

_TABLES = (".csv", ".tsv", ".tab", *BINARY_TABLES)
_PACKED = (".zip", ".gz", ".bz2", ".xz", ".7z", ".tar", ".tgz")
# The kinds whose readers can take the rows of many tables at once.
_READ_TOGETHER = {
    *("ratings", "wide-ratings", "sheet", "gradeup", "best", "taggers", "entailment"),
    *("concordance", "sentences", "kwics", "features", "patterns", "examples"),
}


def read_files(batch: Batch, sources: list[Source]) -> None:
    """Stage the sound rows of the files, and report the faults of the others."""
    check_encoding(batch.options.encoding)
    renamed = renamings(batch.options.columns or ())
    corpus = [source for source in sources if batch.options.is_corpus and source.kind == batch.options.kind]
    if corpus:
        read_corpus(batch, corpus)
        sources = [source for source in sources if source.kind != batch.options.kind]
    parts: list[Part] = []
    for source in sources:
        with batch.reporting(source):
            parts += (Part(table, source) for table in _open(batch, source))
    for ours in renamed.values():
        if parts and not any(ours in table.header for table, _ in parts):
            batch.note(f"No table has the column that --column gives for {ours}.")
    mark_exported([table for table, _ in parts])

    groups: dict[Hashable, list[Part]] = {}
    for part in sorted(parts, key=lambda part: _turn(part.table)):
        groups.setdefault(_group_of(part.table), []).append(part)
    for group in track(list(groups.values()), "Reading", len(groups)):
        _read_group(batch, group)
    refuse_overlaps(batch)
    settle_pattern_ids(batch)
    fill_unlisted(batch)
    stage_groups(batch)
    settle_labels(batch, is_export=any(table.is_exported for table, _ in parts))

    for source in {source.location: source for _, source in parts}.values():
        if source.named and not (source.n_rows or source.n_faults):
            batch.note(f"{source.path} has a header but no rows.")


def _turn(table: Table) -> tuple[bool, bool, int]:
    """Return a table's place in the order of reading.

    The dictionary comes first, since it shows what a tag means. Ratings that state no scale come last,
    when another file may have stated it.
    """
    name = table.kind.name
    needs_scale = name in ("ratings", "wide-ratings", "sheet") and not table.scale
    return name != "patterns", needs_scale, KINDS.index(table.kind)


def _group_of(table: Table) -> Hashable:
    """Return what tables must share to be read together. A table's queries take far longer than a few rows."""
    kind = table.kind
    if kind.name not in _READ_TOGETHER or kind.is_saved_result or not table.grid.is_small:
        return id(table)
    return kind.name, table.short_header, table.scale, table.has_header, table.is_exported


def _open(batch: Batch, source: Source) -> Iterator[Table]:
    """Yield the file's tables, to be read in the order of their kinds. Any other file is read at once."""
    path = source.path
    suffix = plain_path(path).suffix.lower()
    kind = declared_kind(source.kind) if source.kind else None
    reader = file_reader(plain_path(path), kind)
    if not (reader or source.named or suffix in _TABLES + TEXT_SUFFIXES):
        batch.note(f"Passed over {path}: pdevdb does not read {suffix} files from a folder.")
        return
    if suffix in _PACKED or (is_gzipped(path) and suffix in BINARY_TABLES):
        raise unreadable(str(path), "the file is packed", "Unpack it, and load what is inside.")
    check_size(path)
    if reader:
        reader(batch, source)
        return
    may_be_entries = suffix not in BINARY_TABLES and kind in (None, "patterns")
    for found in open_tables(path, batch.options, kind):
        if isinstance(found, Table):
            yield found
        elif isinstance(found, UnknownTableError) and may_be_entries:
            read_text(batch, source, found)
        else:
            for fault in found.faults:
                batch.report(fault, source)


def _read_group(batch: Batch, group: list[Part]) -> None:
    cells = Cells(batch, group)
    if not cells.parts:
        return
    sizes = dict(batch.db.execute(f"SELECT origin, count(*) FROM {cells.rows} GROUP BY origin").fetchall())
    try:
        keep_group_cells(cells)
        table_reader(cells.table.kind)(cells)
    except LoadError as error:
        cells.verify()  # Their other faults are wanted in the same pass.
        _report_for_each(cells, error)
        return
    cells.close()
    for origin, (table, source) in cells.parts.items():
        source.read_as.append(table.kind.name)
        source.n_rows += sizes.get(origin, 0)


def _report_for_each(cells: Cells, error: LoadError) -> None:
    """Report a fault that stopped a reader. It lies in the header, which all the tables share."""
    for table, source in cells.parts.values():
        for fault in error.faults:
            if table is not cells.table:
                fault = fault._replace(file=table.grid.name, line=table.skip or None)
            cells.batch.report(fault, source)
