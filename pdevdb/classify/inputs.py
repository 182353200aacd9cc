"""The lines to be tagged, streamed from KWIC tables, running text or CoNLL-U."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from pdevdb.classify.lines import Line
from pdevdb.classify.text import paragraphs
from pdevdb.classify.verbs import Verbs
from pdevdb.common.errors import PdevdbError
from pdevdb.facts import LoadError, LoadOptions
from pdevdb.reading.delimited import DelimitedText
from pdevdb.reading.file_names import lemma_named_by
from pdevdb.reading.headers import UnknownTableError, open_tables
from pdevdb.reading.kinds import KIND_NAMED
from pdevdb.reading.markup import tidy
from pdevdb.reading.table import Table
from pdevdb.reading.text import is_gzipped, plain_path
from pdevdb.reading.trees import is_conllu, read_conllu
from pdevdb.reading.workbook import BINARY_TABLES
from pdevdb.store import Database
from pdevdb.text.sentences import sentences
from pdevdb.text.tree import Tree


class Use(NamedTuple):
    """A line of input. `lemma` is None if it has no verb that the classifier has learnt."""

    file: str
    number: int
    reference: str | None
    lemma: str | None
    line: Line
    tree: Tree | None = None
    kwic_id: str | None = None


def read_uses(db: Database, paths: Sequence[Path], options: LoadOptions) -> Iterator[Use]:
    """Check every file's header at once, and return its lines to be read on demand."""
    verbs = Verbs(db, options.lemma)
    readers: list[Iterator[Use]] = []
    for path in paths:
        if is_conllu(path):
            readers.append(_from_conllu(path, options, verbs))
        else:
            from_tables = [_from_table(table, verbs) for table in _tables(path, options)]
            readers += from_tables or [_from_text(path, options, verbs)]
    return (use for reader in readers for use in reader)


def _tables(path: Path, options: LoadOptions) -> list[Table]:
    """Return the file's KWIC tables; none if it is running text."""
    suffix = plain_path(path).suffix.lower()
    if is_gzipped(path) and suffix not in (".csv", ".tsv"):
        return []
    found = list(open_tables(path, options))
    tables = [each for each in found if isinstance(each, Table) and {"node", "text"} & each.columns.keys()]
    if tables:
        return tables
    if isinstance(found[0], LoadError) and not isinstance(found[0], UnknownTableError):
        raise found[0]
    table = None if suffix in BINARY_TABLES else _untagged_table(path, options)
    if table:
        return [table]
    if suffix in (".csv", ".tsv", *BINARY_TABLES):
        raise PdevdbError(
            f"{path} is not a KWIC table, which has the columns left, node and right, or kwic_id and text",
            "Say which columns they are, as in --column node=Word, or save running text as a .txt file.",
        )
    return []


def _untagged_table(path: Path, options: LoadOptions) -> Table | None:
    """Return a table of left, node and right without a header, perhaps after a placeholder for the tag."""
    grid = DelimitedText(path, "\t", options.encoding)
    head = [line.split("\t") for _, line in islice(paragraphs(path, options.encoding), 20)]
    width = len(head[0])
    if width not in (3, 4) or any(len(cells) != width for cells in head):
        return None
    if any(len(cells[-2].split()) not in (1, 2, 3) for cells in head):  # A node is a word or a short phrase.
        return None
    if all(cell.isidentifier() for cell in head[0]):  # more likely a header of unknown names
        return None
    header = ["pattern", "left", "node", "right"][-width:]
    return Table(path, grid, KIND_NAMED["concordance"], header, 0, [], has_header=False)


def _from_table(table: Table, verbs: Verbs) -> Iterator[Use]:
    file = table.grid.name
    usual = verbs.only or (None if table.has_header else verbs.named(lemma_named_by(table.path) or ""))
    for number, cells in table.records():
        name = cells.get("lemma", "").strip()
        lemma = verbs.named(name) if name else usual
        if "node" in cells:
            left, node, right = tidy(cells["left"]), tidy(cells["node"]), tidy(cells["right"])
            start = len(left) + bool(left)
            line = Line(" ".join(filter(None, (left, node, right))), start, start + len(node))
        else:
            line = _target_in(cells, lemma, verbs)
        if line.start >= line.end:
            line, lemma = _no_target(line.text), None
        elif not (name or lemma):
            first = line.text[line.start : line.end].split()[0]
            use = verbs.starting_at(line.text, line.start, line.start + len(first))
            lemma = use[0] if use else None
        yield Use(file, number, cells.get("reference") or None, lemma, line, kwic_id=cells.get("kwic_id") or None)


def _target_in(cells: dict[str, str], lemma: str | None, verbs: Verbs) -> Line:
    """Find the target by its offsets, or else the verb's form, by preference one in capitals."""
    text, start, end = cells["text"], cells.get("target_start", ""), cells.get("target_end", "")
    if start.isdecimal() and end.isdecimal() and text[int(start) : int(end)].strip():
        return Line(text, int(start), int(end))
    found = [line for verb, line in verbs.in_text(text) if lemma in (None, verb)]
    return max(found, key=lambda line: text[line.start : line.end].isupper(), default=_no_target(text))


def _from_text(path: Path, options: LoadOptions, verbs: Verbs) -> Iterator[Use]:
    for number, line in paragraphs(path, options.encoding):
        text = tidy(line)
        found: list[tuple[str | None, Line]] = [use for sentence in sentences(text) for use in verbs.in_text(sentence)]
        yield from (Use(str(path), number, None, *use) for use in found or [(None, _no_target(text))])


def _from_conllu(path: Path, options: LoadOptions, verbs: Verbs) -> Iterator[Use]:
    for number, tree in enumerate(read_conllu(path, options.encoding), 1):
        found: list[tuple[str | None, Line]] = list(verbs.in_tree(tree))
        yield from (Use(str(path), number, None, *use, tree) for use in found or [(None, _no_target(tree.text))])


def _no_target(text: str) -> Line:
    return Line(text, len(text), len(text))
