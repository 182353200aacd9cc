"""The report: one HTML file that works offline. This module only decides whether it needs writing."""

import re
import zlib
from collections.abc import Sequence
from pathlib import Path

from pdevdb import __version__
from pdevdb.common.choices import several
from pdevdb.common.errors import PdevdbError
from pdevdb.common.files import new_file
from pdevdb.common.progress import working
from pdevdb.facts.tables import REVISED_TABLES
from pdevdb.store import Database
from pdevdb.store.lookup import find_lemma

# The page shows nearly every kind of fact. The results that it shows carry their own fingerprints.
_FACTS = (*REVISED_TABLES, "revision")
_STAMP = re.compile(rb"<!-- pdevdb report: study (\w+), page (\w+) -->\n")


def write_report(
    db: Database, path: Path | None = None, *, lemmas: Sequence[str] = (), overwrite: bool = False
) -> Path:
    """Write the file's current results to `path`, by default beside it, unless that report is already there.

    With `lemmas`, only those get a page. An earlier report is replaced; any other file only with `overwrite`.
    """
    path = path or db.path.with_name(f"{db.path.stem}-report.html")
    if path.suffix.lower() not in (".html", ".htm"):
        raise PdevdbError(f"A browser would not know {path} for a report", "End its name with .html.")
    earlier = _state_of_report(path)
    if path.exists() and earlier is None and not overwrite:
        raise PdevdbError(
            f"{path} is another file, or a report that someone edited",
            "Move it, or run `pdevdb report` with --out FILE or --overwrite.",
        )
    lemmas = [find_lemma(db, name) for name in several(lemmas)]
    db.retire_outdated()
    state = _state(db, lemmas)
    if state != earlier:
        from pdevdb.output.report.page import render

        with working("Report"), new_file(path, overwrite=True) as scratch:
            page = render(db, lemmas).encode()
            stamp = f"<!-- pdevdb report: study {state}, page {_digest(page)} -->\n"
            scratch.write_bytes(stamp.encode() + page)
    return path


def _state(db: Database, lemmas: Sequence[str]) -> str:
    results = db.execute("SELECT stage, stale, settings, fingerprints FROM result ORDER BY stage").fetchall()
    stages = [(*stage, sorted(digests.items())) for *stage, digests in results]
    facts = sorted(db.fingerprints(_FACTS).items())
    shown = (__version__, db.path.name, lemmas, stages, facts)
    return _digest(repr(shown).encode())


def _state_of_report(path: Path) -> str | None:
    """Return what the report at `path` was made from. One that a person has edited is theirs, like any other file."""
    if not path.is_file():
        return None
    with path.open("rb") as file:
        stamp = _STAMP.fullmatch(file.readline(100))
        if not stamp:
            return None
        state, page_digest = stamp[1].decode(), stamp[2].decode()
        return state if page_digest == _digest(file.read()) else None


def _digest(content: bytes) -> str:
    return f"{zlib.crc32(content):08x}"
