"""Write a definition in PDEV's own dialect, whichever dialect it was read from."""

from itertools import pairwise

from pdevdb.notation.model import Definition, Slot


def write_definition(definition: Definition) -> str:
    """Give text that reads back as the same definition, apart from each slot's `text`."""
    subject = [_write_slot(slot) for slot in definition.slots if slot.name == "subject"]
    others = [slot for slot in definition.slots if slot.name != "subject"]
    if others and others[0].name == "particle" and definition.verb.lower().endswith(f" {others[0].marker}"):
        del others[0]  # The verb of the lemma `give up` already shows it.
    texts = [_write_slot(slot) for slot in others]
    for index, (slot, following) in enumerate(pairwise(others)):
        flagged = definition.flag == "phrasal" and index == 0 and not definition.no_object
        if slot.name == "particle" and following.name not in ("adverbial", "particle") and not flagged:
            texts[index] += ","  # Or it could be read as a preposition.
    no_object = "[NO OBJ]" if definition.no_object else None
    return " ".join(filter(None, [definition.flag, *subject, definition.verb, no_object, *texts]))


def _write_slot(slot: Slot) -> str:
    markers = slot.marker.split(" | ") if slot.marker else []
    if slot.name == "particle":
        text = f"[{slot.marker}]"
    elif slot.name == "clause":
        text = " | ".join(f"{{{_write_clause(marker)}}}" for marker in markers)
    elif slot.name == "complement" and markers:
        text = " | ".join(map(_write_complement, markers))
    elif slot.name == "adverbial" and [(marker, "role") for marker in markers] == list(slot.labels):
        text = f"[Adv[{_names(slot, 'role')}]]" if markers else "[Adv]"
    elif slot.name == "adverbial":
        text = f"{slot.marker} {_write_nominal(slot)}"
        text = text if slot.optional else f"[{text}]"
    else:
        text = _write_nominal(slot)
    return f"({text})" if slot.optional else text


def _write_clause(marker: str) -> str:
    lead, _, form = marker.rpartition(" ")
    if form in ("inf", "ing", "quote", "clause"):
        return f"{lead}{'/' if form == 'inf' else ' '}{form.upper()}" if lead else form.upper()
    return f"{marker}-CLAUSE"


def _write_complement(marker: str) -> str:
    lead, _, form = marker.rpartition(" ")
    return f"{{{lead} [{form.upper()}]}}" if lead else f"[{form.upper()}]"


def _write_nominal(slot: Slot) -> str:
    types, roles, words = (_names(slot, kind) for kind in ("type", "role", "lexical"))
    if roles and types:
        types = f"{types} = {roles}"
    elif roles:
        words = f"{words} = {roles}"
    text = " | ".join(filter(None, [types and f"[[{types}]]", words and f"{{{words}}}"]))
    return f"{{{slot.determiner}}} {text}" if slot.determiner else text


def _names(slot: Slot, kind: str) -> str:
    names = [label for label, its_kind in slot.labels if its_kind == kind]
    # A lexical item keeps its underscores, or `in_tray` would read back as a preposition and a noun.
    return " | ".join(names if kind == "lexical" else (name.replace("_", " ").title() for name in names))
