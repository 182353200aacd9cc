"""Entries as one HTML file that works offline, with search."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from pdevdb.output.publishing.dictionary import MADE_UP, Dictionary

_HERE = Path(__file__).parent
_PIECE = re.compile(r"(?P<type>\[\[.*?\]\])|(?P<words>\{[^{}\[\]]*\})|(?P<syntax>\[[^\[\]]*\])|(?P<plain>[^\[{]+|.)")
# The spaces that a tokeniser puts around punctuation and before an English clitic.
_TOKEN_GAP = re.compile(r" (?=[,.)](?:\s|$))|(?<=\() ")
_ENGLISH_TOKEN_GAP = re.compile(r" (?=(?:[;:?!%]|n['\u2019]t|['\u2019](?:s|re|ve|ll|d|m))(?:\s|$))")


def as_html(dictionary: Dictionary) -> str:
    from pdevdb.output import html

    script = (_HERE / "static/dictionary.js").read_text(encoding="utf-8")
    template = html.templates(_HERE / "templates").get_template("dictionary.html")
    return template.render(
        dictionary=dictionary,
        made_up=MADE_UP,
        pieces=_pieces,
        closed_up=partial(_closed_up, language=dictionary.language),
        style=html.style(_HERE / "static/dictionary.css"),
        script=script,
        script_hash=html.script_hash(script),
    )


def _closed_up(text: str, language: str) -> str:
    """Return a part of an example as it would be printed, if it comes from a tokenised corpus."""
    if language == "en":
        text = _ENGLISH_TOKEN_GAP.sub("", text)
    return _TOKEN_GAP.sub("", text).replace("`` ", "“").replace(" ''", "”")


def _pieces(notation: str) -> Iterator[tuple[str, str]]:
    """Cut a definition or implicature into types, sets of words, syntax and plain text, each to get its own look."""
    for match in _PIECE.finditer(notation):
        yield str(match.lastgroup), match[0]
