"""Write a definition in PDEV's own dialect, whichever dialect it was read from."""

from pdevdb.notation.model import Definition, Slot


def write_definition(definition: Definition) -> str:
    """Give text that reads back as the same definition, apart from each slot's `text`."""
    subject = [_write_slot(slot) for slot in definition.slots if slot.name == "subject"]
    others = [slot for slot in definition.slots if slot.name != "subject"]
    if others and others[0].name == "particle" and definition.verb.lower().endswith(f" {others[0].marker}"):
        del others[0]  # The verb of the lemma `give up` already shows it.
    no_object = "[NO OBJ]" if definition.no_object else None
    return " ".join(filter(None, [definition.flag, *subject, definition.verb, no_object, *map(_write_slot, others)]))


def _write_slot(slot: Slot) -> str:
    markers = slot.marker.split(" | ") if slot.marker else []
    if slot.name == "particle":
        text = f"[{slot.marker},]"
    elif slot.name == "clause":
        text = "{" + " | ".join(map(_write_clause, markers)) + "}"
    elif slot.name == "complement" and markers:
        text = "{" + " | ".join(f"{m.rpartition(' ')[0]} [{m.split()[-1].upper()}]".strip() for m in markers) + "}"
    elif slot.name == "adverbial" and [(marker, "role") for marker in markers] == list(slot.labels):
        text = f"[Adv[{_names(slot, 'role')}]]" if markers else "[Adv]"
    elif slot.name == "adverbial":
        text = f"[{slot.marker} {_write_nominal(slot)}]"
    else:
        text = _write_nominal(slot)
    return f"({text})" if slot.optional else text


def _write_clause(marker: str) -> str:
    lead, _, form = marker.rpartition(" ")
    if form in ("inf", "ing", "quote", "clause"):
        return f"{lead}{'/' if form == 'inf' else ' '}{form.upper()}" if lead else form.upper()
    return f"{marker}-CLAUSE"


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
