"""Entries for readers: an HTML dictionary, the text that `load` reads, or DMLex JSON."""

from collections.abc import Callable
from pathlib import Path

from pdevdb.common.errors import PdevdbError
from pdevdb.output.publishing.dictionary import Dictionary
from pdevdb.output.publishing.dmlex import as_dmlex
from pdevdb.output.publishing.plain_text import as_text
from pdevdb.output.publishing.web_page import as_html

_WRITERS = {".html": as_html, ".htm": as_html, ".txt": as_text, ".json": as_dmlex}


def writer_for(path: Path) -> Callable[[Dictionary], str]:
    """Return the function that writes the format which the file's name asks for."""
    if path.suffix.lower() not in _WRITERS:
        raise PdevdbError(f"The name {path} does not say which format to publish", "End it in .html, .txt or .json.")
    return _WRITERS[path.suffix.lower()]
