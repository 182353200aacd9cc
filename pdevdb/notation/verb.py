"""Find the verb in a definition, telling an inflected form from a misspelt one."""

import re
import unicodedata
from collections.abc import Callable
from difflib import get_close_matches

from pdevdb.common.english_verbs import english_forms
from pdevdb.common.lemmas import headword
from pdevdb.notation.brackets import GROUP
from pdevdb.notation.languages import DUTCH, ENGLISH, LISTED, SPANISH, UNLISTED, Language, find_language
from pdevdb.notation.model import NotationError

Lemmatiser = Callable[[str], str]

_WORD = r"[\w\u0300-\u036f]+(?:-\w+)*"
_OUTER_WORD = re.compile(rf"{GROUP}|({_WORD})")
_REFLEXIVES = {"se", "si", "zich"}
_OTHER_SPELLING = re.compile(rf"\s*[|/]\s*{_WORD}|\(s[ei]\)")


def find_verb(text: str, lemma: str, language: str | None, lemmatise: Lemmatiser | None) -> tuple[int, int]:
    """Give the span of the verb, which stands outside all brackets, with any further words of its lemma."""
    start = text.find(f" {lemma} ") + 1
    if start and text[start - 2 : start - 1] in "]})" and _is_outside_brackets(text[:start]):
        end = start + len(lemma)
        if text[end + 1 : end + 2] not in ("|", "/"):
            return start, end

    parts = _fold(headword(lemma.strip()).removesuffix("(se)")).split() or [lemma]
    head, *rest = [part for part in parts if part not in _REFLEXIVES] or parts
    words = [(_fold(found[1]), found) for found in _OUTER_WORD.finditer(text) if found[1]]
    languages = [find_language(language)] if language else list(LISTED.values())
    tests: list[Callable[[str], bool]] = [
        lambda word: word in (head, "_".join(parts), "-".join(parts)),
        lambda word: any(_is_regular_form(word, head, each) for each in languages),
        lambda word: lemmatise is not None and _fold(lemmatise(word)) in (head, *_without_reflexive(head)),
    ]
    for is_verb in tests:
        for word, found in words:
            if is_verb(word):
                return found.start(), _end_of_verb(text, found.end(), rest)
    raise _missing_verb(text, head, dict(reversed(words)))


def _fold(word: str) -> str:
    return unicodedata.normalize("NFC", word.lower())


def _is_outside_brackets(before: str) -> bool:
    count = before.count
    return count("[") == count("]") and count("{") == count("}") and count("(") == count(")")


def _without_reflexive(lemma: str) -> tuple[str, ...]:
    """Spanish `irse` and Italian `sedersi` are lemmatised as `ir` and `sedere`."""
    return (lemma[:-2], lemma[:-2] + "e") if lemma.endswith(("rse", "rsi")) else ()


def _end_of_verb(text: str, end: int, rest: list[str]) -> int:
    if found := _OTHER_SPELLING.match(text, end):
        end = found.end()
    for word in rest:
        if found := re.compile(rf"\s+{re.escape(word)}\b", re.IGNORECASE).match(text, end):
            end = found.end()
    return end


def _is_regular_form(word: str, lemma: str, language: Language) -> bool:
    if language is ENGLISH:
        return word in english_forms(lemma)
    if language is UNLISTED:  # With no endings to go by, only the stem can be checked.
        return word.startswith(lemma[: max(3, len(lemma) - 3)])
    stems = {lemma.removesuffix(ending) for ending in language.infinitives if lemma.endswith(ending)}
    if language is SPANISH:  # pensar, piensa; contar, cuenta; pedir, pide
        changes = (("e", "ie"), ("o", "ue"), ("e", "i"), ("u", "ue"))
        stems |= {new.join(stem.rsplit(old, 1)) for stem in stems for old, new in changes}
    if language is DUTCH:  # opbellen, belt; maken, maakt; geven, geeft
        stems |= {stem.removeprefix(particle) for stem in stems for particle in language.particles}
        stems |= {re.sub(r"(.)\1$", r"\1", re.sub(r"(?<![aeiou])([aeou])(?=[^aeiou]$)", r"\1\1", s)) for s in stems}
        stems |= {re.sub("z$", "s", re.sub("v$", "f", stem)) for stem in stems}
        if word in stems and word.endswith("t"):
            return True
    return any(word.startswith(stem) and word[len(stem) :] in language.endings for stem in stems if stem)


def _missing_verb(text: str, verb: str, words: dict[str, re.Match[str]]) -> NotationError:
    for word in get_close_matches(verb, words, n=1):
        cause = f"'{words[word][0]}' is not the verb '{verb}' or a known form of it"
        remedy = f"Write '{verb}', or correct the lemma. If the study is not in English, give --language."
        return NotationError(words[word].start(), cause, remedy)
    if inside := re.search(rf"\b{re.escape(verb)}\b", text, re.IGNORECASE):
        cause = f"the verb '{verb}' stands inside brackets"
        return NotationError(inside.start(), cause, "Close the subject's brackets before the verb.")
    position = min((found.start() for found in words.values() if found.start()), default=0)
    cause = f"the verb '{verb}' is not in the definition"
    return NotationError(position, cause, f"Write '{verb}' after the subject, or correct the lemma.")
