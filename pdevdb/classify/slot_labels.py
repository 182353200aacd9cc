"""The semantic types or the lexical set that best sum up the words of one slot."""

from collections import Counter
from collections.abc import Sequence

from pdevdb.notation import Label, normalise_label
from pdevdb.text.frames import Filler
from pdevdb.text.semantic_types import Ontology, is_human

HUMAN_SHARE = 0.3  # of the words that show it, for the slot to be given [[Human]]
_OTHER_SHARE = 0.3  # for it to be given a type beside that
_SET_SIZE = 3
_SET_SHARE = 0.7
_FEWEST_IN_SET = 3
_TYPE_SHARE = 0.6  # of the nouns whose type is known
_TYPE_FLOOR = 0.4  # of all the nouns


def slot_labels(fillers: Sequence[Filler], ontology: Ontology, *, usual: str = "entity") -> tuple[Label, ...]:
    """Return the slot's semlabels. `usual` is the type of a slot whose words show nothing."""
    humans = [filler for filler in fillers if is_human(filler)]
    others = [filler for filler in fillers if is_human(filler) is False]
    n_known = len(humans) + len(others)
    if not n_known:
        return (Label(ontology.nearest(usual) or ontology.broadest(), "type"),)
    labels = []
    if len(humans) >= HUMAN_SHARE * n_known:
        labels.append(Label(ontology.nearest("human") or ontology.broadest(), "type"))
    if not labels or len(others) >= max(_OTHER_SHARE * n_known, _FEWEST_IN_SET):
        nouns = [filler for filler in others if filler.kind != "pronoun"]
        words = _lexical_set(nouns, len(others))
        labels += words if words and not _are_one_type(nouns, ontology) else _types(nouns, ontology)
    return tuple(dict.fromkeys(labels))


def _lexical_set(nouns: Sequence[Filler], n_fillers: int) -> list[Label]:
    """Return the few nouns that make up most of the slot, if there are such."""
    counts = Counter(filler.word for filler in nouns if filler.word.isalpha())
    common = [(word, n) for word, n in commonest(counts)[:_SET_SIZE] if n >= _FEWEST_IN_SET]
    if sum(n for _, n in common) < _SET_SHARE * n_fillers:
        return []
    return [Label(normalise_label(word), "lexical") for word, _ in common]


def _are_one_type(nouns: Sequence[Filler], ontology: Ontology) -> bool:
    """Say whether several different nouns all have one type, which then says more than a list of them."""
    types = {ontology.type_of(filler) for filler in nouns}
    return len({filler.word for filler in nouns}) >= _SET_SIZE and len(types) == 1 and None not in types


def _types(nouns: Sequence[Filler], ontology: Ontology) -> list[Label]:
    """Return the one or two narrowest types that hold most of the nouns."""
    lineages = [ontology.lineage(ontology.type_of(filler)) for filler in nouns]
    typed = [lineage for lineage in lineages if lineage]
    enough = max(_TYPE_SHARE * len(typed), _TYPE_FLOOR * len(nouns))
    two = commonest(Counter(lineage[0] for lineage in typed))[:2]
    counts = [n for _, n in two]
    if len(two) == 2 and counts[1] > 1 and counts[0] < enough <= sum(counts):
        return [Label(name, "type") for name, _ in two]
    broadest = ontology.broadest()
    shared = Counter(name for lineage in typed for name in lineage)
    candidates = [broadest, *(name for name, n in commonest(shared) if n >= enough)]
    return [Label(max(candidates, key=lambda name: len(ontology.lineage(name))), "type")]


def commonest(counts: Counter[str]) -> list[tuple[str, int]]:
    """Return the counts from the highest, with ties in the order of the alphabet."""
    return sorted(counts.items(), key=lambda item: (-item[1], item[0]))
