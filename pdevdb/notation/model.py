"""What a pattern definition says, once read."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

CACHE_SIZE = 1 << 15  # Above the number of distinct slots in a dictionary of PDEV's size.

_WORD = re.compile(r"[^\W_]+")
_POSSESSIVE = re.compile(r"(?<=\S)'s\b")
_GLUED_INDEX = re.compile(r"(?<=[^\W\d_]{4})\d$")  # Human1, but not mp3.


class Label(NamedTuple):
    """A semlabel; its kind is 'type', 'role' or 'lexical'."""

    label: str
    kind: str


class Slot(NamedTuple):
    """One syntactic position. Alternative markers or determiners are joined by ' | '."""

    name: str  # subject, object, indirect_object, adverbial, clause, complement or particle
    labels: tuple[Label, ...] = ()
    optional: bool = False
    marker: str | None = None
    determiner: str | None = None
    text: str = ""


class Definition(NamedTuple):
    """A pattern definition, with its slots in the order typed."""

    slots: tuple[Slot, ...]
    verb: str  # As typed, with the words before it: 'will not mince'.
    flag: str | None = None  # 'phrasal' or 'idiom'
    no_object: bool = False


class NotationError(ValueError):
    """A definition that cannot be read without guessing; `position` counts characters from 0."""

    def __init__(self, position: int, cause: str, remedy: str) -> None:
        super().__init__(position, cause, remedy)
        self.position = position
        self.cause = cause
        self.remedy = remedy

    def __str__(self) -> str:
        return f"At character {self.position + 1}: {self.cause}. {self.remedy}"


def straighten(text: str) -> str:
    """Undo the curly apostrophes that word processors type."""
    return text.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")


def plain_words(text: str) -> list[str]:
    """Split text into lower-case words, without punctuation or the possessive 's."""
    text = unicodedata.normalize("NFC", straighten(text).lower())
    return _WORD.findall(_POSSESSIVE.sub("", text) if "'" in text else text)


@lru_cache(CACHE_SIZE)
def normalise_label(text: str) -> str:
    """Give a semlabel its one spelling: `Human Group 2` becomes `human_group`."""
    words = plain_words(text)
    while len(words) > 1 and len(words[-1]) == 1 and words[-1].isdigit():
        words.pop()
    return _GLUED_INDEX.sub("", "_".join(words))
