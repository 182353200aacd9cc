"""Hausdorff distances between the corresponding slots of each two patterns of a lemma, and their sum."""

import math
from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from pdevdb.distances.sets import Floats, Indices, directed_hausdorff, expand
from pdevdb.store import Database

# Given the members' names, sorted, and two arrays of indices into them, the distance between each two. It is symmetric.
Gaps: TypeAlias = Callable[[NDArray[np.object_], Indices, Indices], Floats]

PAPER_SLOTS = ("subject", "object", "adverbial")

_INSERT = """
    INSERT INTO {table} SELECT $1, one.lemma, one.pattern_id, other.pattern_id, {columns}
    FROM found JOIN colempat AS one ON one.number = a JOIN colempat AS other ON other.number = b
"""


def store_hausdorff(
    db: Database,
    method: str,
    gaps: Gaps,
    *,
    in_one: float,
    in_neither: float = 0,
    slots: Sequence[str] | None = None,
    members: str = "FROM slot_member",
    measured: str = "SELECT lemma, pattern_id FROM pattern WHERE definition IS NOT NULL",
) -> None:
    """Fill slot_distance and pattern_distance for a method.

    `members` is a query for lemma, pattern_id, slot and member. `measured` is one for the patterns that can have a
    distance: a pair with any other gets NULL. `in_one` and `in_neither` are the distances for a slot that one
    pattern or both lack; an `in_one` of NaN leaves every distance NULL. `slots` defaults to all that are in use.
    """
    db.execute(f"""
        CREATE OR REPLACE TEMP TABLE colempat AS
        SELECT lemma, pattern_id, row_number() OVER (ORDER BY lemma, place) - 1 AS number,
            count(*) OVER (PARTITION BY lemma ORDER BY place DESC) - 1 AS n_later, coalesce(known, false) AS known
        FROM pattern JOIN pattern_order USING (pattern_id)
        LEFT JOIN (SELECT *, true AS known FROM ({measured})) USING (lemma, pattern_id);
        CREATE OR REPLACE TEMP TABLE member AS FROM ({members})
    """)
    slots = list(slots or sorted({*PAPER_SLOTS, *(db.value("SELECT list(DISTINCT slot) FROM member") or [])}))
    patterns = db.arrays("SELECT number, n_later, known FROM colempat ORDER BY number")
    a, b, _ = expand(patterns["number"] + 1, patterns["n_later"])
    known = patterns["known"][a] & patterns["known"][b] & (not math.isnan(in_one))

    # One row a pair and one column a slot. A pattern's slot is a set, numbered by the two.
    sets_a, sets_b = (side[known, None] * len(slots) + np.arange(len(slots)) for side in (a, b))
    names, codes, sizes = _sets(db, slots, len(patterns["number"]))
    presence = (sizes[sets_a] > 0) + 2 * (sizes[sets_b] > 0)
    both = presence == 3
    directed = np.full((2, *both.shape), np.nan)
    directed[:, both] = directed_hausdorff(
        sizes, sets_a[both], sets_b[both], lambda i, j: gaps(names, codes[i], codes[j])
    )
    distance = np.choose(presence, [in_neither, in_one, in_one, directed.max(axis=0)])

    by_slot = {
        "a": sets_a // len(slots),
        "b": sets_b // len(slots),
        "slot": sets_a % len(slots),
        "presence": presence,
        "a_to_b": directed[0],
        "b_to_a": directed[1],
        "distance": distance,
    }
    with db.registered("found", {name: values.ravel() for name, values in by_slot.items()}):
        columns = "$2[slot + 1], ['neither', 'a', 'b', 'both'][presence + 1], a_to_b, b_to_a, distance"
        db.execute(_INSERT.format(table="slot_distance", columns=columns), method, slots)
    sums = np.full((2, len(a)), np.nan)
    sums[:, known] = distance.sum(axis=1), (presence % 3 > 0).sum(axis=1)
    with db.registered("found", {"a": a, "b": b, "distance": sums[0], "n_unmatched": sums[1]}):
        db.execute(_INSERT.format(table="pattern_distance", columns="distance, n_unmatched"), method)
    db.execute("DROP TABLE temp.colempat; DROP TABLE temp.member")


def _sets(db: Database, slots: list[str], n_patterns: int) -> tuple[NDArray[np.object_], Indices, Indices]:
    """The members' names in order, each set's members in turn as indices into those, and each set's size."""
    names = db.arrays("SELECT DISTINCT member FROM member ORDER BY member")["member"]
    with db.registered("coded", {"member": names, "code": np.arange(len(names))}):
        found = db.arrays(
            """
            SELECT number * len($1) + list_position($1, slot) - 1 AS id, code
            FROM member JOIN colempat USING (lemma, pattern_id) JOIN coded ON coded.member::VARCHAR = member.member
            WHERE list_contains($1, slot) ORDER BY id
            """,
            slots,
        )
    return names, found["code"], np.bincount(found["id"], minlength=n_patterns * len(slots))
