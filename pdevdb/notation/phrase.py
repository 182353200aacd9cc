"""Phrases, the pieces that the grammar builds slots from, and the rules that join neighbours."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from pdevdb.notation.model import Label, normalise_label

T = TypeVar("T")

NOMINAL, ADVERBIAL, CLAUSE, COMPLEMENT, PARTICLE = "nominal", "adverbial", "clause", "complement", "particle"
NO_OBJECT = "no object"
# These wait for a neighbour. A LINK is a preposition or a particle: what follows it decides.
LINK, DETERMINER, OR, COMMA, EQUALS = "link", "determiner", "|", ",", "="

_PRONOUNS = {"this", "that", "these", "those", "her", "some", "any"}


@dataclass(slots=True)
class Phrase:
    """A stretch of text and its reading. Phrases are cached and shared, so a rule makes a new one."""

    kind: str
    start: int
    end: int
    labels: tuple[Label, ...] = ()
    markers: tuple[str, ...] = ()
    determiners: tuple[str, ...] = ()
    optional: bool = False

    def at(self, start: int, end: int, optional: bool = False) -> "Phrase":
        return Phrase(self.kind, start, end, self.labels, self.markers, self.determiners, self.optional or optional)


Rule = Callable[[Phrase, Phrase], Phrase | None]


def union(first: tuple[T, ...], second: tuple[T, ...]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(first + second)) if first and second else first or second


def pool(first: Phrase, second: Phrase) -> Phrase:
    """Make one phrase of two alternatives: types, then roles, then lexical items."""
    labels = union(first.labels, second.labels)
    if first.labels and second.labels and first.labels[-1].kind != "type" and second.labels[0].kind != "lexical":
        labels = tuple(sorted(labels, key=lambda label: ("type", "role", "lexical").index(label.kind)))
    return Phrase(
        first.kind,
        first.start,
        second.end,
        labels,
        union(first.markers, second.markers),
        union(first.determiners, second.determiners),
        first.optional and second.optional,
    )


def join_neighbours(phrases: list[Phrase], rule: Rule) -> list[Phrase]:
    """Apply a rule to each pair of neighbours, from the right, since determiners and prepositions stack leftwards."""
    joined: list[Phrase] = []
    for phrase in reversed(phrases):
        if joined and (both := rule(phrase, joined[-1])):
            joined[-1] = both
        else:
            joined.append(phrase)
    return joined[::-1]


def join_alternatives(phrases: list[Phrase], kinds: tuple[str, ...]) -> list[Phrase]:
    """Pool `A | B` where both are of one of these kinds. A comma also lists nominals."""
    joined: list[Phrase] = []
    for phrase in phrases:
        kind = phrase.kind
        if kind in kinds and len(joined) > 1 and joined[-2].kind == kind:
            between = joined[-1].kind
            if between == OR or (between == COMMA and kind == NOMINAL):
                joined[-2:] = [pool(joined[-2], phrase)]
                continue
        joined.append(phrase)
    return joined


def mark_roles(phrases: list[Phrase]) -> list[Phrase]:
    """Read `Human = Cook | Host` as a type and two roles; an alternative with its own `=` starts afresh."""
    marked: list[Phrase] = []
    in_roles = False
    for phrase, following in zip(phrases, [*(each.kind for each in phrases[1:]), None], strict=True):
        if phrase.kind == EQUALS:
            in_roles = True
            phrase = Phrase(OR, phrase.start, phrase.end)
        elif in_roles and phrase.kind == NOMINAL and following != EQUALS:
            phrase = Phrase(NOMINAL, phrase.start, phrase.end, tuple(Label(each, "role") for each, _ in phrase.labels))
            in_roles = following in (OR, COMMA)
        elif phrase.markers == ("^",):
            in_roles = False
        marked.append(phrase)
    return marked


def attach_determiner(first: Phrase, second: Phrase) -> Phrase | None:
    if first.kind == DETERMINER and second.kind == LINK and not _PRONOUNS.issuperset(first.determiners):
        second = as_lexical(second, second.markers)  # [[Human]]'s {back}
    if first.kind != DETERMINER or second.kind != NOMINAL:
        return None
    determiners = tuple(f"{a} {b}".strip() for a in first.determiners for b in second.determiners[:1] or ("",))
    determiners = union(determiners, second.determiners[1:])
    return Phrase(NOMINAL, first.start, second.end, second.labels, (), determiners, second.optional)


def attach_preposition(first: Phrase, second: Phrase) -> Phrase | None:
    if first.kind == LINK and second.kind == NOMINAL:
        return Phrase(
            ADVERBIAL, first.start, second.end, second.labels, first.markers, second.determiners, second.optional
        )
    if first.kind in (LINK, DETERMINER) and second.kind in (CLAUSE, COMPLEMENT):  # {that [CLAUSE]}, {from [ING]}
        leads = [lead.strip("()") for lead in first.markers or first.determiners]
        markers = [lead if each == "clause" else f"{lead} {each}" for lead in leads[:8] for each in second.markers[:8]]
        return Phrase(second.kind, first.start, second.end, (), tuple(markers), (), second.optional)
    return None


def attach_modifier(first: Phrase, second: Phrase) -> Phrase | None:
    """Within one bracket, nominals side by side are one phrase, as are the halves of `to/INF [V]`."""
    if first.kind == CLAUSE and second.kind == CLAUSE and second.markers == ("inf",):
        return first.at(first.start, second.end)
    if first.kind != NOMINAL or second.kind != NOMINAL:
        return None
    if first.optional and not second.optional:  # {(wild) oats}
        return second.at(first.start, second.end)
    return first.at(first.start, second.end) if second.optional and not first.optional else pool(first, second)


def as_lexical(phrase: Phrase, words: tuple[str, ...]) -> Phrase:
    """Read function words that govern nothing as the lexical items that they then are."""
    labels = tuple(Label(label, "lexical") for label in dict.fromkeys(map(normalise_label, words)) if label)
    return Phrase(NOMINAL, phrase.start, phrase.end, labels, optional=phrase.optional)
