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
from pdevdb.store import Database
from pdevdb.store.lookup import find_lemma

# The facts that the page shows directly. The results it shows carry their own fingerprints.
_FACTS = ("study", "lemma", "pattern", "kwic", "annotator", "rating", "best_pattern", "entailment")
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
    if (state := _state(db, lemmas)) != earlier:
        from pdevdb.output.report.page import render

        with working("Report"), new_file(path, overwrite=True) as scratch:
            page = render(db, lemmas).encode()
            scratch.write_bytes(f"<!-- pdevdb report: study {state}, page {_digest(page)} -->\n".encode() + page)
    return path


def show_report(path: Path) -> bool:
    """Open the report in the user's browser, and say whether there was one."""
    import webbrowser

    return webbrowser.open(path.resolve().as_uri())


def _state(db: Database, lemmas: Sequence[str]) -> str:
    results = db.execute("SELECT stage, stale, settings, fingerprints FROM result ORDER BY stage").fetchall()
    stages = [(*stage, sorted(digests.items())) for *stage, digests in results]
    return _digest(repr((__version__, db.path.name, lemmas, stages, sorted(db.fingerprints(_FACTS).items()))).encode())


def _state_of_report(path: Path) -> str | None:
    """What the report at `path` was made from. One that a person has edited is theirs, like any other file."""
    if not path.is_file():
        return None
    with path.open("rb") as file:
        stamp = _STAMP.fullmatch(file.readline(100))
        return stamp[1].decode() if stamp and stamp[2].decode() == _digest(file.read()) else None


def _digest(content: bytes) -> str:
    return f"{zlib.crc32(content):08x}"
