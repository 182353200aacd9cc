"""Every form of a lemma, and its uses in a text. All that looks for a verb does it through this module."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from pdevdb.common.english_verbs import english_forms
from pdevdb.common.lemmas import headword, is_verb
from pdevdb.text.language import lemmatise, listed_forms

Span = tuple[int, int]

# `re` takes a vowel sign, as in Hindi or Arabic, for the end of a word.
_SIGNS = "".join(sign for sign in map(chr, range(0x300, 0x2000)) if unicodedata.category(sign).startswith("M"))
_LETTER = rf"[\w{_SIGNS}]"
_LETTERS = rf"(?:[^\W\d_]+[{_SIGNS}]*)+"
WORD = re.compile(f"{_LETTERS}(?:-{_LETTERS})*")
# An object may part a verb from its particle, as in `gave the whole idea up`, but a stop or a new clause may not.
_BETWEEN = r"(?: (?!(?:and|but|or|to|when|if|because) )[\w'\u2019$%-]+){1,5}?"
_DETERMINER = re.compile(r"\b(an?|the|my|your|his|its|our|their)\s+$", re.IGNORECASE)
_WITH_SEPARABLE_VERBS = ("af", "de", "hu", "nl")  # where aufgeben may be written gibt ... auf
# Words of a headword such as `make up one's mind` that stand for any of several.
_PLACEHOLDERS = {
    "one's": r"(?:my|your|his|her|its|our|their|one's)",
    "oneself": r"\w+sel(?:f|ves)",
}


@lru_cache(maxsize=1 << 14)
def forms_of(lemma: str, language: str) -> frozenset[str]:
    """Return the forms of a lemma's first word, in lower case: give, gives, gave and so on for `give_up.v`."""
    word = _words(lemma)[0]
    if language == "en" and is_verb(lemma):
        return frozenset(english_forms(word))
    return frozenset({word, *listed_forms(language, word)})


def is_form(word: str, lemma: str, language: str) -> bool:
    """Say whether a word, in any letter case, is a form of the lemma's first word."""
    if language == "en" and is_verb(lemma):
        return word.lower() in forms_of(lemma, language)
    return _words(lemma)[0] in (word.lower(), lemmatise(language, word))  # quicker than listing the forms


def particles_of(lemma: str) -> list[str]:
    """Return the words after the first: up and with for `put_up_with.v`."""
    return _words(lemma)[1:]


def follows_determiner(text: str, start: int) -> bool:
    """Say whether an English article or possessive stands before the word, which makes it no verb."""
    return bool(_DETERMINER.search(text, max(start - 10, 0), start))


class Finder:
    """Finds a lemma in text. A use's span is its verb, with the particles that follow it directly."""

    def __init__(self, lemma: str, language: str) -> None:
        self.lemma = lemma
        self.language = language
        self.may_be_split = language in _WITH_SEPARABLE_VERBS
        self.forms = forms_of(lemma, language)
        verb = "|".join(map(re.escape, sorted(self.forms)))
        rest = "".join(f" {_PLACEHOLDERS.get(word, re.escape(word))}" for word in particles_of(lemma))
        end = rf"(?!{_LETTER})"
        particles = f"(?:{rest}{end}|(?={_BETWEEN}{rest}{end}))" if rest else ""
        pattern = rf"(?<!{_LETTER})(?:{verb}){end}(?!(?<=n)['\u2019]t\b){particles}"  # won't is not win
        self._pattern = re.compile(pattern.replace(" ", r"\s+"), re.IGNORECASE)

    def spans(self, text: str) -> Iterator[Span]:
        return (found.span() for found in self._pattern.finditer(text))

    def end_of_use(self, text: str, start: int) -> int | None:
        """Return the end of the use that starts there, if one does."""
        found = self._pattern.match(text, start)
        return found.end() if found else None


def _words(lemma: str) -> list[str]:
    return unicodedata.normalize("NFC", headword(lemma)).lower().split() or [lemma]
