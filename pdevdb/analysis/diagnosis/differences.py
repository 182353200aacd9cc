"""Mark where two definitions or implicatures differ."""

import re
from typing import NamedTuple, TypeAlias

Pieces: TypeAlias = list[tuple[str, bool]]

_MARKS = r"\[\]{}()|^=,;"
# What stands between the notation's marks, without the spaces around it.
_PHRASE = rf"[^{_MARKS}\s](?:[^{_MARKS}]*[^{_MARKS}\s])?"
_BRACKET_OR_PHRASE = re.compile(rf"[\[\]{{}}()]|{_PHRASE}")
_WORD = re.compile(r"\w+(?:['/-]\w+)*")
_INDEX_OR_SPACE = re.compile(r"(?<=\S)\s+\d+$|\s")
_DEPTH_CHANGE = {"[": 1, "{": 1, "]": -1, "}": -1}


class _Token(NamedTuple):
    group: int  # Alternatives share a group, within which order means nothing.
    key: str
    start: int
    end: int


def mark_differences(a: str | None, b: str | None) -> tuple[Pieces, Pieces]:
    """Return each text as pieces `(text, differs)` that join to give it back.

    A semlabel is compared whole, without its index or letter case, and wherever it stands among its alternatives.
    If either text is missing, nothing is marked.
    """
    from difflib import SequenceMatcher

    if not a or not b:
        return _pieces(a or "", []), _pieces(b or "", [])
    tokens_a = sorted(_tokens(a))
    tokens_b = sorted(_tokens(b))
    keys_a = [token.key for token in tokens_a]
    keys_b = [token.key for token in tokens_b]
    matcher = SequenceMatcher(None, keys_a, keys_b, autojunk=False)
    only_a, only_b = [], []
    for change, start_a, end_a, start_b, end_b in matcher.get_opcodes():
        if change != "equal":
            only_a += tokens_a[start_a:end_a]
            only_b += tokens_b[start_b:end_b]
    return _pieces(a, only_a), _pieces(b, only_b)


def _tokens(text: str) -> list[_Token]:
    tokens: list[_Token] = []
    for unit in _units(text):
        group = len(tokens)
        if tokens:
            between = text[tokens[-1].end : unit.start()]
            if "|" in between or "^" in between:
                group = tokens[-1].group
        key = _INDEX_OR_SPACE.sub("", unit[0].casefold())
        tokens.append(_Token(group, key, unit.start(), unit.end()))
    return tokens


def _units(text: str) -> list[re.Match[str]]:
    """Return what is compared as a whole: each phrase within brackets, and each word outside them."""
    units = []
    depth = 0
    is_notation = "[" in text
    for match in _BRACKET_OR_PHRASE.finditer(text):
        makes_optional = is_notation and match[0] in ("(", ")")
        if match[0] in _DEPTH_CHANGE:
            depth = max(0, depth + _DEPTH_CHANGE[match[0]])
        elif depth or makes_optional:
            units.append(match)
        else:
            units += _WORD.finditer(text, match.start(), match.end())
    return units


def _pieces(text: str, differing: list[_Token]) -> Pieces:
    pieces: Pieces = []
    done = 0
    for start, end in sorted((token.start, token.end) for token in differing):
        between = text[done:start]
        if pieces and not between.strip():  # Neighbours make one piece.
            previous, _ = pieces.pop()
            pieces.append((previous + text[done:end], True))
        else:
            pieces.append((between, False))
            pieces.append((text[start:end], True))
        done = end
    pieces.append((text[done:], False))
    return [(part, differs) for part, differs in pieces if part]
