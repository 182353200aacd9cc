"""Tell patterns that were given other ids from patterns that were reworded."""

from collections import Counter
from collections.abc import Mapping
from difflib import SequenceMatcher
from typing import NamedTuple

from pdevdb.store import Database

_ALIKE = 0.85  # How much of their text two wordings share, at least, if one is the other with a word changed.
_MARGIN = 0.05  # How much more they share than the new wording and the old one with its id.


class Wording(NamedTuple):
    definition: str | None
    implicature: str | None

    def fits(self, other: "Wording") -> bool:
        """Say whether the two agree in all that both give, but for spacing."""
        return all(one.split() == two.split() for one, two in zip(self, other, strict=True) if one and two)

    def likeness(self, other: "Wording") -> float:
        """Return the share of their words that the two have in common, over the parts that both give."""
        parts = [(one.split(), two.split()) for one, two in zip(self, other, strict=True) if one and two]
        shares = [SequenceMatcher(None, one, two, autojunk=False).ratio() for one, two in parts]
        return sum(shares) / len(shares) if shares else 0


Entry = Mapping[str, Wording]  # By pattern id.


def entries(db: Database, rows: str) -> dict[str, dict[str, Wording]]:
    """Return each lemma's entry, from a query with the columns of the table pattern."""
    found: dict[str, dict[str, Wording]] = {}
    query = f"SELECT lemma, pattern_id, definition, implicature FROM ({rows}) ORDER BY lemma, natural_key(pattern_id)"
    for lemma, pattern_id, *wording in db.execute(query).fetchall():
        found.setdefault(lemma, {})[pattern_id] = Wording(*wording)
    return found


def find_moves(old: Entry, new: Entry) -> dict[str, str]:
    """Return the new id of each old pattern whose wording, or nearly that, now stands under another id."""
    staying = {id for id in old.keys() & new.keys() if any(old[id]) and old[id].fits(new[id])}
    leaving = {id: wording for id, wording in old.items() if id not in staying}
    pairs = []
    for new_id, wording in new.items():
        if new_id in staying:
            continue
        old_id = _closest(wording, leaving, own=old.get(new_id))
        if old_id and old_id != new_id:
            pairs.append((old_id, new_id))
    uses = Counter(old_id for old_id, _ in pairs)
    return {old_id: new_id for old_id, new_id in pairs if uses[old_id] == 1}


def is_sure(old: Entry, new: Entry, moves: Mapping[str, str]) -> bool:
    """Say whether every moved pattern has kept its definition or its implicature to the letter."""
    return all(_shares_a_part(old[old_id], new[new_id]) for old_id, new_id in moves.items())


def _shares_a_part(one: Wording, other: Wording) -> bool:
    return any(part and part == other_part for part, other_part in zip(one, other, strict=True))


def _closest(wording: Wording, candidates: Entry, *, own: Wording | None) -> str | None:
    likeness = {id: wording.likeness(candidate) for id, candidate in candidates.items()}
    best = max(likeness, key=lambda id: likeness[id], default=None)
    if best is None or likeness[best] == 1:
        return best
    if own and likeness[best] < wording.likeness(own) + _MARGIN:
        return None
    is_alike = likeness[best] >= _ALIKE or _shares_a_part(wording, candidates[best])
    return best if is_alike else None


def as_arguments(moves: Mapping[str, str]) -> list[str]:
    """Return the moves as `edit renumber` takes them."""
    return [f"{old_id}={new_id}" for old_id, new_id in sorted(moves.items())]
