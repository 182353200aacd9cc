"""Definitions and implicatures as tokens of the corpus that semlabel vectors are trained on."""

import re
from functools import lru_cache
from typing import TypeAlias

from pdevdb.notation.brackets import GROUP, MAX_LENGTH
from pdevdb.notation.definition import FLAG
from pdevdb.notation.grammar import read_group
from pdevdb.notation.languages import Language, find_language
from pdevdb.notation.model import CACHE_SIZE, plain_words, straighten
from pdevdb.notation.phrase import ADVERBIAL, LINK

_GROUPS = re.compile(f"({GROUP})")
_is_plain = re.compile("[a-z ]*").fullmatch
_BARE_MARKER = re.compile(
    r"\b(?:NO ?OBJ|(?:REFL|POSS?)DET|QUOTE|\w+[-/+](?:CLAUSE|CL|INF))\b|-ING\b|^(?:NOM|ACC|GEN|DAT|INST?|LOC)\b"
)

# Some text's tokens, and those of them that stood as semantic types, and so must not be lemmatised.
# Many thousands are kept, and tuples of strings, unlike lists, cost the garbage collector nothing.
Tokens: TypeAlias = tuple[tuple[str, ...], tuple[str, ...]]


def corpus_tokens(text: str, language: str | None = None) -> Tokens:
    """Give the words and semlabels of any text, without punctuation, indices or grammar markers. Never raises."""
    if flag := FLAG.match(text):
        text = text[flag.end() :]
    return _tokens(straighten(text), find_language(language))


def _tokens(text: str, language: Language) -> Tokens:
    tokens: list[str] = []
    types: list[str] = []
    in_group = False
    for piece in _GROUPS.split(text):
        if in_group:
            words, names = _read(piece, language)
            tokens += words
            types += names
        elif piece:
            tokens += piece.split() if _is_plain(piece) else _prose(piece)
        in_group = not in_group
    return tuple(tokens), tuple(types)


@lru_cache(CACHE_SIZE)
def _prose(text: str) -> tuple[str, ...]:
    """The text may follow a group, so a closing bracket stands in for the owner of a leading 's."""
    unmarked = text if text.islower() else _BARE_MARKER.sub(" ", text)
    return tuple(word for word in plain_words("]" + unmarked) if not word.isdigit())


@lru_cache(CACHE_SIZE)
def _read(group: str, language: Language) -> Tokens:
    if group[0] == "(" or len(group) > MAX_LENGTH:  # Round brackets in an implicature hold prose.
        return _tokens(group[1:-1], language)
    tokens: list[str] = []
    types: list[str] = []
    for phrase in read_group(group, False, language):
        labels = [label for label, _ in phrase.labels]
        if phrase.kind in (LINK, ADVERBIAL):
            tokens += [word for marker in phrase.markers if marker not in labels for word in marker.split()]
        for determiner in phrase.determiners:
            possessor, names = _read(f"({determiner})", language)
            tokens += possessor
            types += names
        tokens += labels
        types += [label for label, kind in phrase.labels if kind == "type"]
    return tuple(tokens), tuple(types)
