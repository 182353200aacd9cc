"""Tell which lines of two concordances are the same use, shown with more or less context."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

ENOUGH = 24  # characters of shared context, about five words, that two different uses seldom have

_TOKEN = re.compile(r"\w+|\S")
_ELLIPSIS = re.compile(r"^\s*(\.\.\.|\u2026)|(\.\.\.|\u2026)\s*$")
_KEY_LENGTHS = (0, 4, 8, 16)
_FEWEST_TO_TRUST = 3


class Context(NamedTuple):
    """A line read outwards from its verb, so that a narrower line's sides are the beginnings of a wider one's."""

    verb: str
    before: str  # reversed
    after: str

    @classmethod
    def of(cls, text: str, start: int) -> "Context":
        before = _TOKEN.findall(_ELLIPSIS.sub("", text[:start]))
        verb, *after = _TOKEN.findall(_ELLIPSIS.sub("", text[start:])) or [""]
        return cls(verb.casefold(), " ".join(before)[::-1], " ".join(after))


class Overlap(NamedTuple):
    new: int
    old: int
    shared: int  # characters of context
    is_sure: bool


def overlaps(new: Sequence[Context], old: Sequence[Context]) -> list[Overlap]:
    """Return the pairs that may be one use. Short or cut contexts count only if most of the lines have a pair."""
    found = [overlap for pair in _candidates(new, old) for overlap in _compare(new, old, *pair)]
    n_paired = min(len({overlap.new for overlap in found}), len({overlap.old for overlap in found}))
    is_same_concordance = n_paired >= max(_FEWEST_TO_TRUST, 0.75 * min(len(new), len(old)))
    return [overlap for overlap in found if overlap.is_sure or is_same_concordance]


def _compare(new: Sequence[Context], old: Sequence[Context], i: int, j: int) -> Iterator[Overlap]:
    shared = 0
    has_whole_words = True
    for sides in ((new[i].before, old[j].before), (new[i].after, old[j].after)):
        shorter, longer = sorted(sides, key=len)
        if not longer.startswith(shorter):
            return
        shared += len(shorter)
        has_whole_words &= not shorter or longer[len(shorter) : len(shorter) + 1] in ("", " ")
    is_long = shared >= (ENOUGH if has_whole_words else 2 * ENOUGH)
    yield Overlap(i, j, shared, is_long or new[i] == old[j])


def _candidates(new: Sequence[Context], old: Sequence[Context]) -> Iterator[tuple[int, int]]:
    """Yield the pairs whose nearest characters agree, without comparing each line with each."""
    old_by_shape = _by_shape(old)
    for new_shape, new_numbers in _by_shape(new).items():
        for old_shape, old_numbers in old_by_shape.items():
            left, right = map(min, new_shape, old_shape)
            if left + right == 0 and (any(new_shape) or any(old_shape)):
                continue  # Next to nothing is shared.
            index = defaultdict(list)
            for j in old_numbers:
                index[old[j].verb, old[j].before[:left], old[j].after[:right]].append(j)
            for i in new_numbers:
                for j in index.get((new[i].verb, new[i].before[:left], new[i].after[:right]), ()):
                    yield i, j


def _by_shape(contexts: Sequence[Context]) -> dict[tuple[int, int], list[int]]:
    """Group lines by how long a key each side can give."""
    groups = defaultdict(list)
    for number, context in enumerate(contexts):
        left = max(length for length in _KEY_LENGTHS if length <= len(context.before))
        right = max(length for length in _KEY_LENGTHS if length <= len(context.after))
        groups[left, right].append(number)
    return groups
