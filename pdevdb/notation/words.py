"""Read a run of words between brackets or separators: a grammar marker, function words or a semlabel."""

import re

from pdevdb.notation.languages import DETERMINER_MARKERS, UNLISTED, Language
from pdevdb.notation.model import Label, normalise_label, plain_words
from pdevdb.notation.phrase import ADVERBIAL, CLAUSE, COMPLEMENT, DETERMINER, LINK, NO_OBJECT, NOMINAL, OR, Phrase

# Where words stand: outside brackets or in round ones, in braces, in single or in double square brackets.
BARE, BRACES, SINGLE, DOUBLE = "(", "{", "[", "[["

_WORD = re.compile(r"\S+")
_MARKER = re.compile(
    r"(?P<none>no ?obj(?:ect)?)|(?P<adv>adv|adverbial)|(?P<complement>adj|adjective|n|np)|(?P<self>refl(?: pron)?)"
    r"|(?P<note>(?:usually |often )?(?:neg|negative|passive|plural|imperative)|modal|no adv|nom|acc|gen|dat|inst?|loc)"
    r"|(?:(?P<lead>\w+(?: to)?) )??(?:(?P<clause>cl|clause)|(?P<form>inf|v|ing|wh|quote)(?: v| cl| clause)?)"
)
_NEVER_A_SEMLABEL = re.compile(
    r"no ?obj|no adv|(?:that|wh) (?:cl|clause)|to inf|ing|adv|refl pron|(?:usually|often) .*"
)
_COMPOUND_PREPOSITION = re.compile(r"(?:according|close|contrary|due|next|prior) to|(?:because|instead) of")


def read_marker(text: str, place: str) -> list[Phrase] | None:
    """Read `NO OBJ`, `that-CLAUSE` and their like. `{quote}` and `[[Clause]]` are semlabels, so case matters."""
    spelling = " ".join(plain_words(text))
    found = _MARKER.fullmatch(spelling)
    if not found:
        return None
    capitals = any(word.isupper() for word in re.findall(r"\w+", text))
    in_squares = place == SINGLE and spelling in ("quote", "adj", "inf", "v", "neg", "passive")
    if not (capitals or in_squares or _NEVER_A_SEMLABEL.fullmatch(spelling)):
        return None
    if found["note"]:
        return []
    if found["none"] or found["adv"]:
        return [Phrase(NO_OBJECT if found["none"] else ADVERBIAL, 0, len(text))]
    if found["self"]:
        return _semlabel("self", "type", 0, len(text))
    if found["complement"]:
        return [Phrase(COMPLEMENT, 0, len(text), markers=("adj" if spelling.startswith("adj") else "n",))]
    form = "inf" if found["form"] == "v" else found["form"]
    marker = " ".join(word for word in (found["lead"], form) if word and word != "v") or "clause"
    return [Phrase(CLAUSE, 0, len(text), markers=(marker,))]


def read_words(text: str, place: str, language: Language, before_group: bool) -> list[Phrase]:
    """Split a run such as `to the wall` into its preposition, determiner and semlabel."""
    marker = read_marker(text, place)
    if marker is not None:
        return marker
    words = list(_WORD.finditer(text))
    lower = [word[0].lower() for word in words]
    if before_group and lower in (["and"], ["or"]):
        return [Phrase(OR, 0, len(text))]
    is_type = place == DOUBLE or (place == SINGLE and (text[0].isupper() or text[-1].isdigit()))
    only_prepositions = text.islower() and language.prepositions.issuperset(lower)
    if is_type and not only_prepositions and lower[0] not in DETERMINER_MARKERS:
        return _semlabel(text, "type", 0, len(text))

    links = _count_links(lower, language, before_group)
    if before_group and not links and lower[-1] not in language.determiners:
        for index in range(1, len(lower)):  # money to [[Human]]
            if _count_links(lower[index:], language, True) == len(lower) - index:
                start = words[index].start()
                link = Phrase(LINK, start, len(text), markers=(" ".join(lower[index:]),))
                return [*read_words(text[:start].rstrip(), place, language, False), link]
        if place != BRACES or language is UNLISTED:
            links = len(lower)
    noun = links
    while noun < len(lower) and lower[noun] in language.determiners:
        noun += 1

    phrases = []
    if links and (link_text := " ".join(plain_words(" ".join(lower[:links])))):
        phrases.append(Phrase(LINK, 0, words[links - 1].end(), markers=(link_text,)))
    if noun > links:
        determiner = " ".join(word.upper() if word in DETERMINER_MARKERS else word for word in lower[links:noun])
        phrases.append(Phrase(DETERMINER, words[links].start(), words[noun - 1].end(), determiners=(determiner,)))
    if noun < len(words):
        start = words[noun].start()
        kind = "type" if place == SINGLE and text[start].isupper() else "lexical"
        phrases += _semlabel(text[start:], kind, start, len(text))
    return phrases


def _count_links(words: list[str], language: Language, before_group: bool) -> int:
    """Count the prepositions and particles that open a run; `back door` opens with none, `in front of` with three."""
    count = 2 if _COMPOUND_PREPOSITION.fullmatch(" ".join(words[:2])) else 0
    while count < len(words) and (words[count] in language.prepositions or words[count] in language.particles):
        count += 1
    if count == len(words):
        return count
    if count and before_group and words[-1] in language.prepositions:
        return len(words)
    while count and words[count - 1] not in language.prepositions:
        count -= 1
    return count


def _semlabel(name: str, kind: str, start: int, end: int) -> list[Phrase]:
    label = normalise_label(name)
    return [Phrase(NOMINAL, start, end, (Label(label, kind),))] if label and label != "etc" else []
