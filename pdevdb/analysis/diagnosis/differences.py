"""Mark where two definitions or implicatures differ."""

import re
from typing import NamedTuple, TypeAlias

Pieces: TypeAlias = list[tuple[str, bool]]

_BRACKET_OR_PHRASE = re.compile(r"[\[\]{}()]|[^\[\]{}()|^=,;\s](?:[^\[\]{}()|^=,;]*[^\[\]{}()|^=,;\s])?")
_WORD = re.compile(r"\w+(?:['/-]\w+)*")


class _Token(NamedTuple):
    group: int  # Alternatives share a group, within which order means nothing.
    key: str
    start: int
    end: int


def mark_differences(a: str | None, b: str | None) -> tuple[Pieces, Pieces]:
    """Each text as pieces `(text, differs)` that join to give it back.

    A semlabel is compared whole, without its index or letter case, and wherever it stands among its alternatives.
    If either text is missing, nothing is marked.
    """
    from difflib import SequenceMatcher

    if not a or not b:
        return _pieces(a or "", []), _pieces(b or "", [])
    tokens_a, tokens_b = sorted(_tokens(a)), sorted(_tokens(b))
    matcher = SequenceMatcher(None, [t.key for t in tokens_a], [t.key for t in tokens_b], autojunk=False)
    changes = [change for change in matcher.get_opcodes() if change[0] != "equal"]
    return (
        _pieces(a, [token for _, start, end, _, _ in changes for token in tokens_a[start:end]]),
        _pieces(b, [token for _, _, _, start, end in changes for token in tokens_b[start:end]]),
    )


def _tokens(text: str) -> list[_Token]:
    tokens: list[_Token] = []
    depth = 0
    for match in _BRACKET_OR_PHRASE.finditer(text):
        if match[0] in "[{]}":
            depth = max(0, depth + (1 if match[0] in "[{" else -1))
            continue
        whole = depth or (match[0] in "()" and "[" in text)  # in the notation, parentheses make a slot optional
        for word in [match] if whole else _WORD.finditer(text, *match.span()):
            is_alternative = bool(tokens) and bool(re.search(r"[|^]", text[tokens[-1].end : word.start()]))
            key = re.sub(r"(?<=\S)\s+\d+$|\s", "", word[0].casefold())
            tokens.append(_Token(tokens[-1].group if is_alternative else len(tokens), key, *word.span()))
    return tokens


def _pieces(text: str, differing: list[_Token]) -> Pieces:
    pieces: Pieces = []
    done = 0
    for start, end in sorted((token.start, token.end) for token in differing):
        if pieces and not text[done:start].strip():
            pieces[-1] = (pieces[-1][0] + text[done:end], True)
        else:
            pieces += [(text[done:start], False), (text[start:end], True)]
        done = end
    return [piece for piece in (*pieces, (text[done:], False)) if piece[0]]
