"""Where the lines suggest a new pattern or a split. Whether the meaning differs too is for a person to say."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from math import comb
from typing import NamedTuple

from pdevdb.classify.constructions import FramedLine, Part, construction_name, part_name
from pdevdb.text.semantic_types import Ontology

MAY_BE_CHANCE = "That may be chance"

_FEW_UNCOVERED = 6
_TIMES_AS_COMMON = 3
_CHANCE = 0.02
_FEWEST_SPLIT = 5
_SPLIT_SHARE = 0.25


class Group(NamedTuple):
    lines: list[FramedLine]
    reason: str


def uncovered_groups(uncovered: Sequence[FramedLine], covered: Sequence[FramedLine], ontology: Ontology) -> list[Group]:
    """Group uncovered lines by the traits that they have far more often than the covered ones, the surest first."""
    elsewhere = _by_trait(covered, ontology)
    fewest = 2 if len(uncovered) <= _FEW_UNCOVERED else 3
    groups: list[Group] = []
    left = list(uncovered)
    while True:
        by_trait = {trait: lines for trait, lines in _by_trait(left, ontology).items() if len(lines) >= fewest}
        ranked = [
            (_chance(len(lines), len(left), len(elsewhere[trait]), len(covered)), -len(lines), trait)
            for trait, lines in by_trait.items()
            if len(lines) * len(covered) >= _TIMES_AS_COMMON * len(elsewhere[trait]) * len(left)
        ]
        if not ranked:
            return groups
        chance, _, trait = min(ranked)
        lines = by_trait[trait]
        reason = f"{len(lines)} of the {len(uncovered)} uncovered lines have {trait}"
        if covered:
            reason += f", against {len(elsewhere[trait])} of the {len(covered)} covered"
        if chance * _n_tried(by_trait) > _CHANCE:
            reason += f". {MAY_BE_CHANCE}"
        groups.append(Group(lines, reason))
        taken = {line.kwic_id for line in lines}
        left = [line for line in left if line.kwic_id not in taken]


def _n_tried(by_trait: dict[str, list[FramedLine]]) -> int:
    """Return how many different groups were tried, since one of many looks special by luck."""
    return len({tuple(line.kwic_id for line in lines) for lines in by_trait.values()})


def _chance(n_here: int, n_uncovered: int, n_there: int, n_covered: int) -> float:
    """Return the one-sided p of Fisher's exact test."""
    n_with = n_here + n_there
    n_without = n_uncovered + n_covered - n_with
    ways = sum(comb(n_with, k) * comb(n_without, n_uncovered - k) for k in range(n_here, min(n_with, n_uncovered) + 1))
    return ways / comb(n_uncovered + n_covered, n_uncovered)


def _by_trait(lines: Sequence[FramedLine], ontology: Ontology) -> defaultdict[str, list[FramedLine]]:
    found = defaultdict(list)
    for line in lines:
        for trait in _traits(line, ontology):
            found[trait].append(line)
    return found


def _traits(line: FramedLine, ontology: Ontology) -> set[str]:
    traits = {f"the construction '{construction_name(parts)}'" for parts in (line.core, line.parts)}
    for filler in line.fillers:
        place = part_name(filler[:2])
        if filler.marker:
            traits.add(f"'{place}'")
        if filler.kind == "noun":
            traits.add(f"the noun '{filler.word}' as {place}")
        semantic_type = ontology.type_of(filler)
        if semantic_type:
            traits.add(f"the type [[{semantic_type.replace('_', ' ').title()}]] as {place}")
    return traits


def split_groups(lines: Sequence[FramedLine], allowed: Collection[Part]) -> list[Group]:
    """Return the large groups of a pattern's lines whose construction is not its commonest.

    `allowed` has the slots that the definition gives as optional or as alternatives, and which so part nothing.
    """
    by_core = defaultdict(list)
    for line in lines:
        by_core[tuple(part for part in line.core if part not in allowed)].append(line)
    ranked = sorted(by_core.items(), key=lambda item: (-len(item[1]), item[0]))
    groups = []
    for core, members in ranked[1:]:
        if len(members) >= max(_FEWEST_SPLIT, _SPLIT_SHARE * len(lines)):
            usual, most = ranked[0]
            reason = (
                f"{len(members)} of its {len(lines)} lines have '{construction_name(core)}', "
                f"and {len(most)} have '{construction_name(usual)}'"
            )
            groups.append(Group(members, reason))
    return groups
