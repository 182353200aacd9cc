"""Propose one wording for patterns that are merged."""

from collections import Counter
from collections.abc import Sequence

from pdevdb.facts.slots import parse
from pdevdb.notation import Definition, NotationError, Slot, write_definition

_SlotKey = tuple[str, str | None, int]  # A slot's name, its marker, and its number among those with both the same.


def joined_implicature(texts: Sequence[str]) -> str | None:
    return "; or ".join(dict.fromkeys(texts)) or None


def joined_definition(lemma: str, texts: Sequence[str], language: str) -> str | None:
    """Return a definition that allows what any of these does; None if they differ in more than their slots."""
    if len(set(texts)) < 2:
        return next(iter(texts), None)
    try:
        definitions = [parse(lemma, text, language) for text in texts]
        if len(set(map(_frame, definitions))) > 1:
            return None
        text = write_definition(_join(definitions))
        parse(lemma, text, language)
    except NotationError:
        return None
    return text


def _frame(definition: Definition) -> tuple[object, ...]:
    particles = tuple(slot.marker for slot in definition.slots if slot.name == "particle")
    return definition.verb.lower(), definition.flag, particles


def _join(definitions: list[Definition]) -> Definition:
    """A slot takes the semlabels of all, and is optional unless all need it."""
    alike: dict[_SlotKey, list[Slot]] = {}
    for definition in definitions:
        seen: Counter[tuple[str, str | None]] = Counter()
        for slot in definition.slots:
            seen[slot.name, slot.marker] += 1
            alike.setdefault((slot.name, slot.marker, seen[slot.name, slot.marker]), []).append(slot)
    slots = [_join_slots(each, is_in_all=len(each) == len(definitions)) for each in alike.values()]
    slots.sort(key=lambda slot: (slot.name != "indirect_object", slot.name != "object"))
    has_object = any(slot.name == "object" for slot in slots)
    no_object = not has_object and any(definition.no_object for definition in definitions)
    return definitions[0]._replace(slots=tuple(slots), no_object=no_object)


def _join_slots(slots: list[Slot], *, is_in_all: bool) -> Slot:
    labels = dict.fromkeys(label for slot in slots for label in slot.labels)
    # A role would be read as holding for every type, so it stays only if it did.
    kept = [label for label in labels if label.kind != "role" or all(label in slot.labels for slot in slots)]
    determiners = {slot.determiner for slot in slots}
    return slots[0]._replace(
        labels=tuple(kept or labels),
        optional=not is_in_all or any(slot.optional for slot in slots),
        determiner=slots[0].determiner if len(determiners) == 1 else None,
    )
