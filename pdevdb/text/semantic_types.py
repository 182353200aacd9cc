"""The semantic type of the word in a slot, in a study's ontology or in the built-in one."""

import re
from collections.abc import Mapping

from pdevdb.text.frames import Filler
from pdevdb.text.nouns import TYPE_OF, TYPES

_PERSONAL = re.compile(
    r"i|me|we|us|you|he|him|she|her|whom?|whoever|one|(my|your|him|her)self|(our|your)selves"
    r"|(some|any|every|no)(one|body)"
)
_IMPERSONAL = re.compile(r"it|itself|this|what|whatever|(some|any|every|no)thing")
_HUMAN_ENDING = re.compile(r"\w{3,}(ist|ian|man|woman|person)")
# What other ontologies call the built-in types.
_OTHER_NAMES = {
    "human": ("person",),
    "artifact": ("artefact",),
    "physical_object": ("phys_obj",),
    "institution": ("organization", "organisation"),
    "location": ("place",),
}


def is_personal(pronoun: str) -> bool:
    return bool(_PERSONAL.fullmatch(pronoun))


def is_human(filler: Filler) -> bool | None:
    """Say whether the word stands for people; None if it does not show, as with `they` and `which`."""
    if filler.kind == "pronoun":
        return True if is_personal(filler.word) else False if _IMPERSONAL.fullmatch(filler.word) else None
    if not filler.kind:
        return None
    return _built_in_type(filler) in ("human", "human_group")


def _built_in_type(filler: Filler) -> str | None:
    if filler.kind == "pronoun":
        return "human" if is_personal(filler.word) else None
    if filler.word in TYPE_OF:
        return TYPE_OF[filler.word]
    is_persons_name = filler.kind == "name" and filler.marker not in ("in", "at", "into", "from", "through")
    return "human" if is_persons_name or _HUMAN_ENDING.fullmatch(filler.word) else None


class Ontology:
    """Types with their parents. A word gets the nearest type above it that the ontology has."""

    def __init__(self, parents: Mapping[str, str | None]) -> None:
        self.is_own = bool(parents)
        self._parents = parents or {name: parent for name, (parent, _) in TYPES.items()}

    def type_of(self, filler: Filler) -> str | None:
        if self.is_own and filler.kind == "noun" and filler.word in self._parents and not is_human(filler):
            return filler.word
        return self.nearest(_built_in_type(filler))

    def nearest(self, built_in: str | None) -> str | None:
        while built_in:
            for name in (built_in, *_OTHER_NAMES.get(built_in, ())):
                if name in self._parents:
                    return name
            built_in = TYPES[built_in][0]
        return None

    def lineage(self, name: str | None) -> list[str]:
        """Return the type and those above it, the nearest first."""
        found: list[str] = []
        while name and name not in found:
            found.append(name)
            name = self._parents.get(name)
        return found

    def broadest(self) -> str:
        """Return the type for a slot whose words have nothing in common."""
        roots = [name for name, parent in self._parents.items() if parent is None]
        return self.nearest("entity") or min(roots or self._parents)
