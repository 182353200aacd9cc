"""Hausdorff distances between the corresponding slots of each two patterns of a lemma, and their sum."""

import math
from collections.abc import Sequence

import numpy as np

from pdevdb.analysis.distances.sets import Floats, Gaps, Indices, directed_hausdorff, expand
from pdevdb.store import Database

PAPER_SLOTS = ("subject", "object", "adverbial")

_INSERT = """
    INSERT INTO {table} SELECT $1, one.lemma, one.pattern_id, other.pattern_id, {columns}
    FROM found JOIN colempat AS one ON one.number = a JOIN colempat AS other ON other.number = b
"""


class SlotSets:
    """The members of every pattern's slots, and each two patterns of a lemma, `a` and `b`, all by number.

    `members` is a query for lemma, pattern_id, slot and member. `measured` is one for the patterns that can have a
    distance: a pair with any other is not `known`.
    """

    def __init__(
        self,
        db: Database,
        members: str = "FROM detail.slot_member",
        measured: str = "SELECT lemma, pattern_id FROM pattern WHERE definition IS NOT NULL",
    ) -> None:
        db.execute(f"""
            CREATE OR REPLACE TEMP TABLE colempat AS
            SELECT lemma, pattern_id, row_number() OVER (ORDER BY lemma, place) - 1 AS number,
                count(*) OVER (PARTITION BY lemma ORDER BY place DESC) - 1 AS n_later, coalesce(known, false) AS known
            FROM (SELECT *, natural_key(pattern_id) AS place FROM pattern)
            LEFT JOIN (SELECT *, true AS known FROM ({measured})) USING (lemma, pattern_id)
        """)
        patterns = db.arrays("SELECT number, n_later, known FROM colempat ORDER BY number")
        self.a, self.b, _ = expand(patterns["number"] + 1, patterns["n_later"])
        self.known = patterns["known"][self.a] & patterns["known"][self.b]

        slots_in_use = db.value(f"SELECT list(DISTINCT slot) FROM ({members})") or []
        self.slots = sorted({*PAPER_SLOTS, *slots_in_use})
        # A pattern's slot is a set, numbered by the two.
        found = db.arrays(
            f"""
            SELECT number * len($1) + list_position($1, slot) - 1 AS id, member
            FROM ({members}) JOIN colempat USING (lemma, pattern_id) ORDER BY id
            """,
            self.slots,
        )
        self.names = sorted(set(found["member"]))
        code_of = {name: code for code, name in enumerate(self.names)}
        self.codes = np.array([code_of[name] for name in found["member"]], np.intp)  # each set's members in turn
        self.sizes = np.bincount(found["id"], minlength=len(patterns["number"]) * len(self.slots))


def semlabel_sets(db: Database) -> SlotSets:
    return db.shared(SlotSets, reads=("pattern(lemma, pattern_id, definition)", "slot", "slot_label"))


def store_hausdorff(
    db: Database,
    method: str,
    sets: SlotSets,
    gaps: Gaps,
    *,
    in_one: float,
    in_neither: float = 0,
    slots: Sequence[str] | None = None,
) -> None:
    """Fill slot_distance and pattern_distance for a method.

    `gaps` takes indices into `sets.names`. `in_one` and `in_neither` are the distances for a slot that one pattern or
    both lack; an `in_one` of NaN leaves every distance NULL. `slots` defaults to all that are in use.
    """
    known = sets.known & (not math.isnan(in_one))
    # One row a pair and one column a slot.
    slot = np.array([sets.slots.index(name) for name in slots or sets.slots])
    a, b, slot = np.broadcast_arrays(sets.a[known, None], sets.b[known, None], slot)
    sets_a = a * len(sets.slots) + slot
    sets_b = b * len(sets.slots) + slot
    in_a = sets.sizes[sets_a] > 0
    in_b = sets.sizes[sets_b] > 0
    both = in_a & in_b
    presence = in_a + 2 * in_b  # an index into neither, a, b and both

    def member_gaps(one: Indices, other: Indices) -> Floats:
        return gaps(sets.codes[one], sets.codes[other])

    directed = np.full((2, *both.shape), np.nan)
    directed[:, both] = directed_hausdorff(sets.sizes, sets_a[both], sets_b[both], member_gaps)
    distance = np.choose(presence, [in_neither, in_one, in_one, directed.max(axis=0)])

    by_slot = {"a": a, "b": b, "slot": slot, "presence": presence, "distance": distance}
    by_slot |= {"a_to_b": directed[0], "b_to_a": directed[1]}
    with db.registered("found", {name: values.ravel() for name, values in by_slot.items()}):
        columns = "$2[slot + 1], ['neither', 'a', 'b', 'both'][presence + 1], a_to_b, b_to_a, distance"
        db.execute(_INSERT.format(table="slot_distance", columns=columns), method, sets.slots)

    total = np.full(len(known), np.nan)
    total[known] = distance.sum(axis=1)
    n_unmatched = np.full(len(known), np.nan)
    n_unmatched[known] = (in_a != in_b).sum(axis=1)
    with db.registered("found", {"a": sets.a, "b": sets.b, "distance": total, "n_unmatched": n_unmatched}):
        db.execute(_INSERT.format(table="pattern_distance", columns="distance, n_unmatched"), method)
