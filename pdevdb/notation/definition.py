"""From the phrases on each side of the verb to the named slots of a definition."""

import re
from functools import lru_cache

from pdevdb.notation.brackets import GROUP, check_brackets
from pdevdb.notation.grammar import combine, read_tokens
from pdevdb.notation.languages import Language, find_language
from pdevdb.notation.model import CACHE_SIZE, Definition, NotationError, Slot, straighten
from pdevdb.notation.phrase import (
    ADVERBIAL,
    CLAUSE,
    COMMA,
    COMPLEMENT,
    DETERMINER,
    EQUALS,
    LINK,
    NO_OBJECT,
    NOMINAL,
    OR,
    PARTICLE,
    Phrase,
    as_lexical,
)
from pdevdb.notation.verb import Lemmatiser, find_verb
from pdevdb.notation.words import BARE

FLAG = re.compile(r"\s*[\[(]?(?:(idiom)|phrasal(?: verb)?|pv)\b[\])]?[\s:.]*(?![^\[{(]*[\])])", re.IGNORECASE)
_LAST_TOKEN = re.compile(r"(?:[\[{(][\w '|]+[\]})]|[\w']+(?P<other_spelling> ?[|/])?)$")
_GROUP = re.compile(GROUP)
_WORD = re.compile(r"[\w']+")
_BRACKETS = set("[]{}()")
_DIRECTIONS = {"up", "down", "out", "off"}  # Prepositions too, but before an object they are nearly always particles.


def parse_definition(
    text: str, lemma: str, language: str | None = None, lemmatise: Lemmatiser | None = None
) -> Definition:
    """Read a pattern definition of `lemma`, or raise a NotationError that shows where it cannot be read.

    `language` chooses the function words and the verb endings. `lemmatise` maps a word to its lemma, and is
    called only when no word is the lemma or a regular form of it.
    """
    text = straighten(text)
    check_brackets(text)
    if "[" not in text and "{" not in text:
        raise NotationError(0, "the definition has no slot in brackets", "Write types as [[Human]], words as {word}.")
    start, end = find_verb(text, lemma, language, lemmatise)
    words = find_language(language)
    flag, subject, fronted, auxiliaries = _read_before_verb(text[:start], words)
    slots, no_object = _read_after_verb(fronted + " " + text[end:] if fronted else text[end:], flag == "phrasal", words)
    verb = text[start:end]
    if " " in verb and (last := verb.split()[-1].lower()) in words.particles:  # The lemma is `give up`.
        slots = (Slot(PARTICLE, marker=last, text=last), *slots)
    return Definition(subject + slots, auxiliaries + verb, flag, no_object)


@lru_cache(CACHE_SIZE)
def _read_before_verb(text: str, language: Language) -> tuple[str | None, tuple[Slot, ...], str, str]:
    """Give the flag, the subject, the text of any other slots, and the words that belong with the verb."""
    flag = None
    if found := FLAG.match(text):
        flag, text = "idiom" if found[1] else "phrasal", text[found.end() :]
    text, auxiliaries = _split_auxiliaries(text.rstrip(), language)
    phrases = combine(read_tokens(text, BARE, language), bracketed=False)
    for subject in phrases:
        if subject.kind in (NOMINAL, DETERMINER):
            break
    else:
        if phrases and phrases[0].kind == ADVERBIAL and not _is_preposition(phrases[0].markers, language):
            cause = f"'{phrases[0].markers[0]}' stands before the subject, and is not a flag"
            remedy = "Remove it. A number or percentage has its own column; the flags are idiom, phrasal and pv."
            raise NotationError(found.end() if found else 0, cause, remedy)
        return flag, (), text, auxiliaries
    if subject.kind == DETERMINER:
        subject = as_lexical(subject, subject.determiners)
    slots = (_slot("subject", subject, text),)
    if len(phrases) == 1:
        return flag, slots, "", auxiliaries
    rest = f"{text[: subject.start]} {text[subject.end :]}"
    if not _BRACKETS & set(rest):  # [[Human]] hardly know
        return flag, slots, "", "".join(f"{word} " for word in _WORD.findall(text, subject.end)) + auxiliaries
    if _BRACKETS & set(_GROUP.sub("", slots[0].text)):  # The subject shares its brackets: {piece of [[Food]]} fall
        others = [_slot(each.kind, each, text) for each in phrases if each.kind in (ADVERBIAL, CLAUSE)]
        return flag, (*slots, *others), "", auxiliaries
    return flag, slots, rest, auxiliaries


def _is_preposition(markers: tuple[str, ...], language: Language) -> bool:
    return all(marker.split()[-1] in language.prepositions for marker in markers)


def _split_auxiliaries(text: str, language: Language) -> tuple[str, str]:
    """Take off what belongs with the verb, as in `[[Human]] will {not} mince` and `[[Human]] analyze | analyse`."""
    end = len(text)
    while not text.endswith("]]", 0, end) and (last := _LAST_TOKEN.search(text, max(0, end - 40), end)):
        if not (last["other_spelling"] or language.auxiliaries.issuperset(_WORD.findall(last[0].lower()))):
            break
        end = len(text[: last.start()].rstrip())
    return text[:end], "".join(f"{word} " for word in text[end:].split())


@lru_cache(CACHE_SIZE)
def _read_after_verb(text: str, phrasal: bool, language: Language) -> tuple[tuple[Slot, ...], bool]:
    """Give the slots, and whether the pattern is marked as having no object."""
    phrases = read_tokens(text, BARE, language)
    if phrasal and phrases:
        phrases[:1] = _split_particle(phrases[0], language)
    _mark_particles(phrases, phrasal, language)
    phrases = combine(phrases, bracketed=False)
    kinds = [phrase.kind for phrase in phrases]
    no_object = NO_OBJECT in kinds
    optional_object = no_object and _offers_no_object(kinds)
    nominals = kinds.count(NOMINAL) + kinds.count(DETERMINER)
    no_object = no_object and not optional_object
    names = [] if no_object else ["object", "indirect_object"][:nominals]  # Taken from the end.

    slots = []
    for phrase in phrases:
        kind = phrase.kind
        if kind == DETERMINER:
            phrase, kind = as_lexical(phrase, phrase.determiners), NOMINAL
        if kind == NOMINAL:
            name = names.pop() if names else COMPLEMENT
            slots.append(_slot(name, phrase.at(phrase.start, phrase.end, True) if optional_object else phrase, text))
        elif kind not in (OR, COMMA, NO_OBJECT, EQUALS):
            slots.append(_slot(PARTICLE if kind == LINK else kind, phrase, text))
    return tuple(slots), no_object


def _offers_no_object(kinds: list[str]) -> bool:
    """`[[Food]] | [NO OBJ]` is an optional object."""
    triples = list(zip(kinds, kinds[1:], kinds[2:], strict=False))
    return (NOMINAL, OR, NO_OBJECT) in triples or (NO_OBJECT, OR, NOMINAL) in triples


def _split_particle(phrase: Phrase, language: Language) -> list[Phrase]:
    """In a phrasal verb, `up with` is a particle and a preposition."""
    if phrase.kind != LINK or len(phrase.markers) > 1:
        return [phrase]
    particle, _, preposition = phrase.markers[0].partition(" ")
    if particle not in language.particles or preposition in ("", "of"):
        return [phrase]
    return [
        Phrase(PARTICLE, phrase.start, phrase.start + len(particle), markers=(particle,)),
        Phrase(LINK, phrase.end - len(preposition), phrase.end, markers=(preposition,)),
    ]


def _mark_particles(phrases: list[Phrase], phrasal: bool, language: Language) -> None:
    """Keep `pick {up} [[Thing]]` from being read like `look {at} [[Thing]]`, while the object is still to come."""
    for index, phrase in enumerate(phrases):
        if phrase.kind in (NOMINAL, NO_OBJECT) and not phrasal:
            return
        if phrase.kind != LINK or not language.particles.issuperset(phrase.markers):
            continue
        earlier = {each.kind for each in phrases[:index]}
        following = phrases[index + 1].kind if index + 1 < len(phrases) else None
        governs = following == NOMINAL and earlier & {NOMINAL, NO_OBJECT}
        if governs or following == OR or earlier & {OR, PARTICLE} or (index and phrases[index - 1].kind == DETERMINER):
            continue
        if phrasal or all(word in _DIRECTIONS or word not in language.prepositions for word in phrase.markers):
            phrases[index] = Phrase(PARTICLE, phrase.start, phrase.end, (), phrase.markers, (), phrase.optional)


def _slot(name: str, phrase: Phrase, text: str) -> Slot:
    marker, determiner = " | ".join(phrase.markers) or None, " | ".join(phrase.determiners) or None
    return Slot(name, phrase.labels, phrase.optional, marker, determiner, text[phrase.start : phrase.end])
