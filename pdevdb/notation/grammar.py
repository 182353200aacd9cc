"""The grammar, by recursive descent over text whose brackets are known to match.

sequence = { group | words | "|" | "^" | "," | "=" | "'s" }
group    = "[[" sequence "]]" | "[" sequence "]" | "{" sequence "}" | "(" sequence ")"
"""

import re
from functools import lru_cache

from pdevdb.notation import phrase as rules
from pdevdb.notation.brackets import GROUP
from pdevdb.notation.languages import Language
from pdevdb.notation.model import CACHE_SIZE, Label, normalise_label
from pdevdb.notation.phrase import (
    ADVERBIAL,
    CLAUSE,
    COMMA,
    COMPLEMENT,
    DETERMINER,
    EQUALS,
    LINK,
    NOMINAL,
    OR,
    Phrase,
)
from pdevdb.notation.words import BARE, BRACES, DOUBLE, SINGLE, read_marker, read_words

_LETTER = r"(?:[^\s\[\]{}()|^,=/]|/(?=(?i:inf|v)\b))"
_TOKEN = re.compile(
    rf"(?P<group>{GROUP})|(?P<function>(?i:adv){GROUP})|(?P<sign>[|^,=/])|(?P<possessive>(?<=[\]}}])'s?(?!\w))"
    rf"|(?P<words>{_LETTER}+(?:\s+{_LETTER}+)*)(?P<before_group>\s*(?=[\[{{]))?"
)
_SIGNS = {"|": OR, "^": OR, "/": OR, ",": COMMA, "=": EQUALS}
_PLAIN_TYPES = re.compile(r"\[\[([\w |]+)(?:=([\w |]+))?\]\]")
_NESTED_SQUARES = re.compile(rf"\s*(?=\[){GROUP}(?:\s*[|^]\s*(?=\[){GROUP})*\s*")
_ADVERBIAL_FUNCTION = re.compile(r"\s*adv(?:erbial)?\s*[\[(:]([^{}]*)", re.IGNORECASE)
_NOTE = re.compile(r"(?<=\w)\s*\([^\[\]{}()]*\)")  # [[Human (plural)]]

_read_words = lru_cache(CACHE_SIZE)(read_words)


def read_tokens(text: str, place: str, language: Language) -> list[Phrase]:
    """Read each token of a sequence on its own."""
    phrases: list[Phrase] = []
    for token in _TOKEN.finditer(text):
        start, end = token.span()
        if token.lastgroup == "group":
            inner = read_group(token[0], place == DOUBLE, language)
        elif token.lastgroup == "function":  # Adv[Location], without its outer brackets
            inner = [_adverbial_function(token[0][3:], end - start)]
        elif token.lastgroup == "sign":
            inner = [Phrase(_SIGNS[token[0]], 0, 1, markers=(token[0],))]
        elif token.lastgroup == "possessive":
            if phrases and phrases[-1].kind == NOMINAL:
                start = phrases.pop().start
                owner = " ".join(text[start : token.start()].split())
                phrases.append(Phrase(DETERMINER, start, end, determiners=(f"{owner}'s",)))
            continue
        else:
            inner = _read_words(token["words"], place, language, token.lastgroup == "before_group")
        for phrase in inner:
            phrases.append(phrase.at(start + phrase.start, start + phrase.end) if start else phrase)
    return phrases


def combine(phrases: list[Phrase], bracketed: bool) -> list[Phrase]:
    """Join neighbours, from the tightest bond to the loosest. Only the rules that can apply are run."""
    if len(phrases) < 2:
        return phrases
    kinds = {phrase.kind for phrase in phrases}
    if EQUALS in kinds:
        phrases = rules.mark_roles(phrases)
        kinds.add(OR)
    if DETERMINER in kinds:
        phrases = rules.join_neighbours(rules.join_alternatives(phrases, (DETERMINER,)), rules.attach_determiner)
    if bracketed:
        phrases = rules.join_neighbours(phrases, rules.attach_modifier)
    if OR in kinds or COMMA in kinds:
        phrases = rules.join_alternatives(phrases, (NOMINAL, LINK, CLAUSE, COMPLEMENT))
    if LINK in kinds or DETERMINER in kinds:
        phrases = rules.join_neighbours(phrases, rules.attach_preposition)
    if OR in kinds and len(phrases) > 2:
        phrases = rules.join_alternatives(phrases, (ADVERBIAL, CLAUSE, COMPLEMENT))
    return phrases


@lru_cache(CACHE_SIZE)
def read_group(text: str, among_types: bool, language: Language) -> list[Phrase]:
    """Read a bracket with all that it holds."""
    if (plain := _PLAIN_TYPES.fullmatch(text)) and (labels := _plain_types(plain[1], plain[2])):
        return [Phrase(NOMINAL, 0, len(text), labels)]
    opener, inside = text[0], text[1:-1]
    if function := _ADVERBIAL_FUNCTION.fullmatch(inside):
        return [_adverbial_function(function[1], len(text))]

    place = _place(opener, inside, among_types)
    if place == DOUBLE:
        inside = _NOTE.sub(lambda note: " " * len(note[0]), inside)
    phrases = combine(read_tokens(inside, place, language), bracketed=opener != "(")
    if opener == "{" and any(phrase.kind == NOMINAL for phrase in phrases):  # {head | back}
        phrases = combine(_lone_words_as_lexical(phrases), bracketed=True)
    while phrases and phrases[-1].kind in (OR, COMMA):  # {seed, oats, ...}
        phrases.pop()
    optional = opener == "("
    if len(phrases) != 1:
        return [phrase.at(phrase.start + 1, phrase.end + 1, optional) for phrase in phrases]
    whole = phrases[0].at(0, len(text), optional)
    if optional and whole.kind == DETERMINER:
        whole.determiners = tuple(f"({determiner})" for determiner in whole.determiners)
    return [whole]


def _adverbial_function(text: str, length: int) -> Phrase:
    names = tuple(dict.fromkeys(filter(None, map(normalise_label, re.split(r"[|^,/=]", text)))))
    return Phrase(ADVERBIAL, 0, length, tuple(Label(name, "role") for name in names), names)


def _plain_types(types: str, roles: str | None) -> tuple[Label, ...]:
    """Read the commonest group, `[[A | B = Role]]`, in one step; give nothing if it needs the whole grammar."""
    labels = [_label(name, "type") for name in types.split("|")]
    if roles:
        labels += [_label(name, "role") for name in roles.split("|")]
    return tuple(dict.fromkeys(filter(None, labels))) if all(labels) else ()


@lru_cache(CACHE_SIZE)
def _label(name: str, kind: str) -> Label | None:
    label = normalise_label(name)
    return Label(label, kind) if label and read_marker(name, DOUBLE) is None else None


def _place(opener: str, inside: str, among_types: bool) -> str:
    if opener == "(":
        return DOUBLE if among_types else BARE
    if opener == "{":  # [[{Human = Doctor} | {Institution}]], but [[Human | {dog}]] and [[{on} Surface]]
        return DOUBLE if among_types and ("=" in inside or not inside.islower()) else BRACES
    return DOUBLE if among_types or "=" in inside.partition("[")[0] or _NESTED_SQUARES.fullmatch(inside) else SINGLE


def _lone_words_as_lexical(phrases: list[Phrase]) -> list[Phrase]:
    return [
        rules.as_lexical(phrase, phrase.markers + phrase.determiners)
        if phrase.kind in (LINK, DETERMINER) and OR in [each.kind for each in phrases[max(index - 1, 0) : index + 2]]
        else phrase
        for index, phrase in enumerate(phrases)
    ]
