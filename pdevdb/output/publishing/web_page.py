"""Entries as one HTML file that works offline, with search."""

import re
from collections.abc import Iterator
from pathlib import Path

from pdevdb.output.publishing.dictionary import MADE_UP, Dictionary

_HERE = Path(__file__).parent
_PIECE = re.compile(r"(?P<type>\[\[.*?\]\])|(?P<words>\{[^{}\[\]]*\})|(?P<syntax>\[[^\[\]]*\])|(?P<plain>[^\[{]+|.)")


def as_html(dictionary: Dictionary) -> str:
    from pdevdb.output import html

    script = (_HERE / "static/dictionary.js").read_text(encoding="utf-8")
    template = html.templates(_HERE / "templates").get_template("dictionary.html")
    return template.render(
        dictionary=dictionary,
        made_up=MADE_UP,
        pieces=_pieces,
        style=html.style(_HERE / "static/dictionary.css"),
        script=script,
        script_hash=html.script_hash(script),
    )


def _pieces(notation: str) -> Iterator[tuple[str, str]]:
    """Cut a definition or implicature into types, sets of words, syntax and plain text, each to get its own look."""
    for match in _PIECE.finditer(notation):
        yield str(match.lastgroup), match[0]
