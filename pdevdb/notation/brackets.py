"""Brackets: where a group ends, and the faults that leave a definition's structure in doubt."""

import re
from functools import lru_cache, reduce

from pdevdb.notation.model import CACHE_SIZE, NotationError

MAX_DEPTH = 12
MAX_LENGTH = 4000

_CLOSER = {"[": "]", "{": "}", "(": ")"}
_PLAIN = r"[^\[\]{}()]*"
# A bracket with all that it holds. Regular expressions cannot recurse, so the nesting is spelt out to the limit.
GROUP = reduce(
    lambda inner, _: rf"[\[{{(]{_PLAIN}(?:{inner}{_PLAIN})*[\]}})]", range(MAX_DEPTH - 1), rf"[\[{{(]{_PLAIN}[\]}})]"
)

_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}()"))
_BRACKET = re.compile(r"[\[\]{}()]")
_EMPTY = re.compile(r"[\[{(][\s|^,=]*[\]})]")
# Two such slips can cancel out, as in `[[Human] to [Place]]`, so counting brackets would not find them.
_HALF_CLOSED = re.compile(rf"\[\[(?<!\[\[\[){_PLAIN}\](?!\s*[\]|^,/='])")


def check_brackets(text: str) -> None:
    """Raise a NotationError at the first bracket that is unmatched, empty or too deep."""
    if len(text) > MAX_LENGTH:
        cause = f"the definition has {len(text):,} characters, and the limit is {MAX_LENGTH:,}"
        raise NotationError(MAX_LENGTH, cause, "Check that the cell holds one definition only.")
    if found := _HALF_CLOSED.search(text):
        raise NotationError(found.end() - 1, "unbalanced brackets: '[[' is closed by one ']'", "Close it with ']]'.")
    if not _is_balanced(text.encode(errors="replace").translate(None, _NOT_BRACKETS)):
        _match_brackets(text)
    if found := _EMPTY.search(text):
        raise NotationError(found.start(), "these brackets are empty", "Fill them in or remove them.")


@lru_cache(CACHE_SIZE)
def _is_balanced(brackets: bytes) -> bool:
    """Judge the brackets alone: a whole dictionary has only a few hundred arrangements of them."""
    try:
        _match_brackets(brackets.decode())
    except NotationError:
        return False
    return True


def _match_brackets(text: str) -> None:
    opened: list[int] = []
    for found in _BRACKET.finditer(text):
        bracket, position = found[0], found.start()
        if bracket in _CLOSER:
            opened.append(position)
            if len(opened) > MAX_DEPTH:
                cause = f"brackets are nested more than {MAX_DEPTH} deep"
                raise NotationError(position, cause, "Close the earlier brackets, or remove some.")
        elif not opened:
            cause = f"unbalanced brackets: '{bracket}' closes nothing"
            raise NotationError(position, cause, "Remove it, or add the bracket that opens it.")
        elif bracket != _CLOSER[opener := text[opened.pop()]]:
            cause = f"unbalanced brackets: '{opener}' is closed by '{bracket}'"
            raise NotationError(position, cause, f"Close it with '{_CLOSER[opener]}', or add the missing bracket.")
    if opened:
        opener = text[opened[-1]]
        cause = f"unbalanced brackets: '{opener}' is never closed"
        raise NotationError(opened[-1], cause, f"Add the missing '{_CLOSER[opener]}'.")
