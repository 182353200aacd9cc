"""Draft a pattern's definition from its lines, with the counts behind each slot."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from pdevdb.classify.constructions import FramedLine, Part, part_name
from pdevdb.classify.slot_labels import commonest, slot_labels
from pdevdb.common.lemmas import headword
from pdevdb.notation import Definition, Slot, write_definition
from pdevdb.notation.languages import ENGLISH
from pdevdb.store import Database
from pdevdb.text.forms import particles_of
from pdevdb.text.frames import Filler
from pdevdb.text.semantic_types import Ontology

# The shares of a pattern's lines that must have a slot for it to be written at all, and without round brackets.
OBJECT_SHARE = 0.4
_OTHER_SHARE = 0.3
_ALWAYS_SHARE = 0.7
_WORDS_SHOWN = 4


class Draft(NamedTuple):
    definition: str
    evidence: list[str]  # a phrase for each slot


def ontology_of(db: Database) -> Ontology:
    return Ontology(dict(db.execute("SELECT type, parent FROM semantic_type").fetchall()))


def draft(lemma: str, lines: Sequence[FramedLine], ontology: Ontology) -> Draft:
    """Return the definition that most of the lines bear out."""
    subjects = _fillers(lines, [("subject", "")])
    slots = [Slot("subject", slot_labels(subjects, ontology, usual="human"))]
    evidence = [_evidence("subject", lines, [("subject", "")])]
    if not subjects:
        evidence[0] += ", so its type is a guess"
    own_words = particles_of(lemma)
    for parts in _chosen_parts(lines, own_words):
        name, marker = parts[0]
        is_nominal = name in ("object", "indirect_object", "adverbial")
        labels = slot_labels(_fillers(lines, parts), ontology) if is_nominal else ()
        is_optional = _n_with(lines, parts) < _ALWAYS_SHARE * len(lines)
        if name == "adverbial" and marker in own_words:  # The noun of `look after` is that verb's object.
            slots.append(Slot("object", labels, is_optional))
        else:
            markers = " | ".join(marker for _, marker in parts) or None
            slots.append(Slot(name, labels, is_optional, markers))
        evidence.append(_evidence(" or ".join(map(part_name, parts)), lines, parts))
    names = {slot.name for slot in slots}
    if "object" not in names:
        evidence.insert(1, _evidence("object", lines, [("object", "")]))
    no_object = not names & {"object", "clause"}
    return Draft(write_definition(Definition(tuple(slots), headword(lemma), no_object=no_object)), evidence)


def _chosen_parts(lines: Sequence[FramedLine], own_words: list[str]) -> list[list[Part]]:
    """Return the slots that enough lines have, in the order of writing. Each is a list of its alternatives."""
    chosen = []
    has_object = _n_with(lines, [("object", "")]) >= OBJECT_SHARE * len(lines)
    if has_object:
        with_object = [line for line in lines if ("object", "") in line.parts]
        chosen += [_alternatives(lines, "indirect_object"), [("object", "")]]
    else:
        with_object = []
    # What goes with the object in some lines must not be written as if it stood alone, nor the other way round.
    fitting = with_object or [line for line in lines if ("object", "") not in line.parts]
    for name in ("particle", "complement", "clause", "adverbial"):
        parts = _alternatives(fitting, name)
        if name == "particle":
            parts = [part for part in parts if part[1] not in own_words][:1]
        if name == "adverbial":
            parts = [part for part in parts if set(part[1].split()) <= ENGLISH.prepositions]
            parts = [part for part in parts if not (has_object and part[1] in own_words)]
        chosen.append(parts)
    return [parts for parts in chosen if parts]


def _alternatives(lines: Sequence[FramedLine], slot: str) -> list[Part]:
    """Return the slot's one or two common markers, if together they are common enough."""
    counts = Counter(marker for line in lines for name, marker in line.parts if name == slot)
    fewest = max(_OTHER_SHARE / 2 * len(lines), min(2, len(lines)))
    parts = [(slot, marker) for marker, n in commonest(counts)[:2] if n >= fewest]
    return parts if _n_with(lines, parts) >= _OTHER_SHARE * len(lines) else []


def _fillers(lines: Sequence[FramedLine], parts: Sequence[Part]) -> list[Filler]:
    return [filler for line in lines for filler in line.fillers if filler[:2] in parts]


def _n_with(lines: Sequence[FramedLine], parts: Sequence[Part]) -> int:
    return sum(any(filler[:2] in parts for filler in line.fillers) for line in lines)


def _evidence(name: str, lines: Sequence[FramedLine], parts: Sequence[Part]) -> str:
    """Return a phrase such as `object in 18 of 20: question 12, call 3`."""
    counts = Counter(filler.word for filler in _fillers(lines, parts) if any(map(str.isalnum, filler.word)))
    words = ", ".join(f"{word} {n}" for word, n in commonest(counts)[:_WORDS_SHOWN])
    found = f"{name} in {_n_with(lines, parts)} of {len(lines)}"
    return f"{found}: {words}" if words else found
