"""The files behind the paths that a user names."""

import hashlib
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from pdevdb.common.errors import PdevdbError
from pdevdb.reading.limits import MAX_FILE_BYTES
from pdevdb.reading.options import LoadOptions

TEXT_SUFFIXES = (".txt", ".text", "")
# Files that mean nothing without the others of their set.
_SETS = (
    {"uses.tsv", "senses.tsv", "instances.tsv", "judgments.tsv"},
    {"uses.csv", "senses.csv", "judgments.csv", "judgments_senses.csv"},
    {"data.verb", "index.verb"},
)
# What a release of Word Usage Graphs holds beside its data: results, and a list of names.
_BESIDE_WUG = re.compile(r"clusters|graphs|plots|stats|labels|guidelines|misc|maj_\d|annotators\.csv")
# In lower case, license and notice may be the names of verbs' files.
_NEVER_DATA = re.compile(
    r"(\.|~\$|readme\b).*|(?-i:LICEN[CS]E|COPYING|NOTICE|CREDITS|CITATION)([-_]\w+)?(\.(txt|md|rst|cff))?"
    r"|__macosx|thumbs\.db|desktop\.ini|_success|(_common)?_metadata"
    r"|lexnames|cntlist|.*\.(duckdb|duckdb\.wal|duckdb\.tmp|html|vrb|exc)",
    re.IGNORECASE,
)


@dataclass
class Source:
    path: Path
    named: bool  # By the user, and not found in a folder.
    kind: str | None = None  # As the user declared it.
    read_as: list[str] = field(default_factory=list)
    n_rows: int = 0
    n_faults: int = 0

    @property
    def kinds(self) -> str | None:
        """What it was read as, in words."""
        return ", ".join(dict.fromkeys(self.read_as)) or None

    @cached_property
    def location(self) -> str:
        return os.fsencode(self.path.resolve()).decode(errors="replace")

    @cached_property
    def checksum(self) -> str:
        if self.path.stat().st_size > MAX_FILE_BYTES:
            return ""  # It is refused unread.
        with self.path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()


def find_sources(paths: Iterable[str | Path], options: LoadOptions, study: Path | None = None) -> list[Source]:
    """Each file once, in an order that does not depend on the order of `paths`."""
    found: list[Source] = []
    for path in map(Path, paths):
        if path.is_dir():
            files = [file for file in _walk(path, set()) if not (study and file.resolve() == study.resolve())]
            if not files:
                raise PdevdbError(f"The folder {path} holds no data files", "Name the folder or files of the study.")
            found += [Source(file, False, options.kind) for file in files]
        else:
            found += [Source(file, True, options.kind) for file in _with_its_set(existing(path))]
    if options.aliases:
        found.append(Source(existing(Path(options.aliases)), True, "aliases"))
    unique = {source.location: source for source in sorted(found, key=lambda source: source.named)}
    return [unique[location] for location in sorted(unique)]


def existing(path: Path) -> Path:
    if not path.is_file():
        problem = "is not a regular file" if path.exists() else "does not exist"
        raise PdevdbError(f"{path} {problem}", "Check the name, and put it in quotes if it has spaces.")
    return path


def _walk(folder: Path, seen: set[Path]) -> Iterator[Path]:
    seen.add(folder.resolve())  # Links can form a circle.
    is_wug = (folder / "uses.csv").is_file() or any(folder.glob("data/*/uses.csv"))
    for path in folder.iterdir():
        if _NEVER_DATA.fullmatch(path.name) or (is_wug and _BESIDE_WUG.fullmatch(path.name)):
            continue
        if not path.is_dir():
            yield existing(path)
        elif path.resolve() not in seen:
            yield from _walk(path, seen)


def _with_its_set(path: Path) -> list[Path]:
    names = next((names for names in _SETS if path.name.removesuffix(".gz") in names), set())
    if "uses.csv" in names and not path.with_name("uses.csv").is_file():  # Anyone may call a table judgments.csv.
        return [path]
    packing = ".gz" if path.suffix == ".gz" else ""
    others = [path.with_name(name + packing) for name in sorted(names)]
    return [path, *(other for other in others if other != path and other.is_file())]


def is_in_set(source: Source) -> bool:
    stem = source.path.name.partition(".")[0].lower()
    return any(stem == Path(name).stem for names in _SETS for name in names)
