"""Tell patterns that were given other ids from patterns that were reworded."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from pdevdb.store import Database

_ALIKE = 0.8  # How many of their words two wordings share, at least, if one is the other with a word changed.
_MARGIN = 0.05  # How much more they share than the new wording and the old one with its id.


class Wording(NamedTuple):
    definition: str | None
    implicature: str | None

    def fits(self, other: "Wording") -> bool:
        """Say whether the two agree in all that both give, but for spacing."""
        return all(one.split() == two.split() for one, two in zip(self, other, strict=True) if one and two)

    def likeness(self, other: "Wording") -> float:
        """Return the share of their words that the two have in common, over the parts that both give."""
        parts = [(set(one.split()), set(two.split())) for one, two in zip(self, other, strict=True) if one and two]
        shares = [2 * len(one & two) / (len(one) + len(two)) for one, two in parts if one]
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
    """Say whether every moved pattern has kept, to the letter, a wording or a part of one that was its alone."""
    return all(_owner(new[new_id], old) == old_id for old_id, new_id in moves.items())


def _owner(wording: Wording, entry: Entry) -> str | None:
    """Return the one pattern that has this wording, or else its definition or implicature."""
    same = [id for id, other in entry.items() if wording.likeness(other) and wording.fits(other)]
    if same:
        return same[0] if len(same) == 1 else None
    owners = set()
    for index, part in enumerate(wording):
        having = [id for id, other in entry.items() if part and other[index] == part]
        if len(having) == 1:
            owners.update(having)
    return owners.pop() if len(owners) == 1 else None


def _closest(wording: Wording, candidates: Entry, *, own: Wording | None) -> str | None:
    likeness = {id: wording.likeness(candidate) for id, candidate in candidates.items()}
    best = max(likeness, key=lambda id: likeness[id], default=None)
    if best is None or (likeness[best] and wording.fits(candidates[best])):
        return best
    if own and likeness[best] < wording.likeness(own) + _MARGIN:
        return None
    return best if likeness[best] >= _ALIKE or _owner(wording, candidates) == best else None


def as_arguments(moves: Mapping[str, str]) -> list[str]:
    """Return the moves as `edit renumber` takes them."""
    return [f"{old_id}={new_id}" for old_id, new_id in sorted(moves.items())]
