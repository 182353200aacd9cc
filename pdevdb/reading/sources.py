"""The files behind the paths that a user names, and which of them the study already holds."""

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
from pdevdb.store import Database
from pdevdb.store.parts import table_of

# Every table that a load fills, less what users may set by other means, such as who is excluded.
FACTS = (
    *("study", "lemma", "annotator(annotator)", "pattern", "pattern_example", "slot", "slot_label", "wordnet_sense"),
    *("semantic_type", "label_alias", "kwic", "rating", "best_pattern", "kwic_feature", "entailment", "extra_value"),
)
FACT_TABLES = tuple(map(table_of, FACTS))

TEXT_SUFFIXES = (".txt", ".text", "")
# Ends the digest of a file that --replace may have overruled since. Only --replace reads such a file again.
_CORRECTED = " corrected"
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
            found += [Source(file, True, options.kind) for file in _with_its_set(_existing(path))]
    if options.aliases:
        found.append(Source(_existing(Path(options.aliases)), True, "aliases"))
    unique = {source.location: source for source in sorted(found, key=lambda source: source.named)}
    return [unique[location] for location in sorted(unique)]


def _existing(path: Path) -> Path:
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
            yield _existing(path)
        elif path.resolve() not in seen:
            yield from _walk(path, seen)


def _with_its_set(path: Path) -> list[Path]:
    names = next((names for names in _SETS if path.name in names), set())
    if "uses.csv" in names and not path.with_name("uses.csv").is_file():  # Anyone may call a table judgments.csv.
        return [path]
    return [path, *(other for name in names - {path.name} if (other := path.with_name(name)).is_file())]


def facts_digest(db: Database) -> str:
    digests = db.fingerprints(FACTS)
    return hashlib.sha256(repr(sorted(digests.items())).encode()).hexdigest()[:16]


def not_yet_loaded(db: Database, sources: list[Source], options: LoadOptions, digest: str | None) -> list[Source]:
    """The files that must be read: those that changed, or whose rows may have left the tables since."""
    if options.is_corpus:  # Its sample is of all its files, and searching them costs no more than their checksums.
        return sources
    marks = [digest] if options.replace else [digest, f"{digest}{_CORRECTED}"]
    rows = db.execute("SELECT path, checksum, options, kind FROM source WHERE n_faults = 0 AND facts IN ?", marks)
    held = {(path, checksum): (set(given), kind) for path, checksum, given, kind in rows.fetchall()}
    if not held:
        return sources

    def is_held(source: Source) -> bool:
        given, kind = held.get((source.location, source.checksum), (None, None))
        return given is not None and given.issuperset(options.about_files()) and bool(kind or not source.named)

    pending = {source.location for source in sources if not is_held(source)}
    # Under --replace, two files that disagree would otherwise take turns; and a set of files is read together.
    if pending and (options.replace or any(is_in_set(source) for source in sources if source.location in pending)):
        return sources
    return [source for source in sources if source.location in pending]


def is_in_set(source: Source) -> bool:
    return any(source.path.stem.lower() == Path(name).stem for names in _SETS for name in names)


def were_corrected(db: Database, locations: Iterable[str]) -> bool:
    query = "SELECT count(*) FROM source WHERE suffix(facts, ?) AND path IN ?::VARCHAR[]"
    return bool(db.value(query, _CORRECTED, list(locations)))


def record(db: Database, sources: list[Source], options: LoadOptions, before: str | None, *, corrects: bool) -> None:
    """Note the files as loaded. Those that were at the digest `before` remain so, even if these `correct` them."""
    digest = facts_digest(db)
    if corrects:  # An earlier state of the same file has not been corrected, but replaced.
        db.execute("UPDATE source SET facts = '' WHERE path IN ?::VARCHAR[]", [source.location for source in sources])
    db.execute(
        "UPDATE source SET facts = $1 || if($2 OR suffix(facts, $3), $3, '') WHERE prefix(facts, $4)",
        *(digest, corrects, _CORRECTED, before),
    )
    for source in sources:
        db.execute(
            """INSERT INTO source VALUES (?, ?, ?, ?, ?, ?, date_trunc('second', timezone('UTC', now())), ?)
            ON CONFLICT DO UPDATE SET kind = excluded.kind, n_rows = excluded.n_rows, n_faults = excluded.n_faults,
                options = excluded.options, facts = excluded.facts""",
            *(source.location, source.checksum, ", ".join(dict.fromkeys(source.read_as)) or None),
            *(source.n_rows, source.n_faults, options.about_files(), digest),
        )
