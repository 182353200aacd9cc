"""Hausdorff distances between the corresponding slots of each two patterns of a lemma, and their sum."""

import math
from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from pdevdb.store import Database

Indices: TypeAlias = NDArray[np.intp]
Floats: TypeAlias = NDArray[np.float64]
# Given the members' names and two arrays of indices into them, the distance between each two. It is symmetric.
Gaps: TypeAlias = Callable[[NDArray[np.object_], Indices, Indices], Floats]

PAPER_SLOTS = ("subject", "object", "adverbial")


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
        CREATE OR REPLACE TEMP TABLE filled_slot AS
        SELECT lemma, pattern_id, slot, list(DISTINCT member) AS members, row_number() OVER () - 1 AS id
        FROM ({members}) GROUP BY lemma, pattern_id, slot
    """)
    slots = slots or sorted({*PAPER_SLOTS, *(db.value("SELECT list(DISTINCT slot) FROM filled_slot") or [])})
    db.execute(
        f"""
        CREATE OR REPLACE TEMP TABLE slot_pair AS
        WITH side AS MATERIALIZED (
            SELECT lemma, pattern_id, place, slot, id
            FROM ({measured}) JOIN pattern_order USING (pattern_id)
            CROSS JOIN (SELECT unnest($1::VARCHAR[]) AS slot)
            LEFT JOIN filled_slot USING (lemma, pattern_id, slot)
        )
        SELECT lemma, a.pattern_id AS pattern_a, b.pattern_id AS pattern_b, slot, a.id AS id_a, b.id AS id_b
        FROM side AS a JOIN side AS b USING (lemma, slot) WHERE a.place < b.place
        """,
        [] if math.isnan(in_one) else list(slots),
    )
    with db.registered("directed", _both_directions(db, gaps)):
        db.execute(
            """
            INSERT INTO slot_distance
            SELECT $1, lemma, pattern_a, pattern_b, slot,
                ['neither', 'a', 'b', 'both'][1 + (id_a IS NOT NULL)::INT + 2 * (id_b IS NOT NULL)::INT] AS present_in,
                a_to_b, b_to_a,
                CASE present_in WHEN 'both' THEN greatest(a_to_b, b_to_a) WHEN 'neither' THEN $2 ELSE $3 END
            FROM slot_pair POSITIONAL JOIN directed
            """,
            *(method, in_neither, in_one),
        )
    db.execute(
        """
        INSERT INTO pattern_distance
        SELECT $1, lemma, pattern_a, pattern_b, distance, n_unmatched_slots
        FROM pattern_pair LEFT JOIN (
            SELECT lemma, pattern_a, pattern_b, stable_sum(distance) AS distance,
                count_if(present_in IN ('a', 'b')) AS n_unmatched_slots
            FROM slot_distance WHERE method = $1 GROUP BY ALL
        ) USING (lemma, pattern_a, pattern_b)
        """,
        method,
    )
    db.execute("DROP TABLE temp.filled_slot; DROP TABLE temp.slot_pair")


def _both_directions(db: Database, gaps: Gaps) -> dict[str, Floats]:
    """One row per row of slot_pair, with NaN where a pattern lacks the slot."""
    listed = "(SELECT id, unnest(members) AS member FROM filled_slot)"
    names = db.arrays(f"SELECT DISTINCT member FROM {listed} ORDER BY member")["member"]
    members = db.arrays(f"SELECT id, dense_rank() OVER (ORDER BY member) - 1 AS code FROM {listed} ORDER BY id")
    pairs = db.arrays("SELECT coalesce(id_a, -1) AS a, coalesce(id_b, -1) AS b FROM slot_pair")
    codes, sizes = members["code"], np.bincount(members["id"])
    shared = (pairs["a"] >= 0) & (pairs["b"] >= 0)
    a, b = pairs["a"][shared], pairs["b"][shared]
    columns = {"a_to_b": np.full(len(shared), np.nan), "b_to_a": np.full(len(shared), np.nan)}
    if shared.any():
        for column, (source, target) in zip(columns.values(), ((a, b), (b, a)), strict=True):
            column[shared] = directed_hausdorff(sizes, source, target, lambda i, j: gaps(names, codes[i], codes[j]))
    return columns


def directed_hausdorff(
    sizes: Indices, source: Indices, target: Indices, gap: Callable[[Indices, Indices], Floats]
) -> Floats:
    """For each two sets, how far the farthest member of the source is from its nearest in the target.

    Members are numbered through the sets in turn, and `gap` takes those numbers.
    """
    starts = np.cumsum(sizes) - sizes
    pair, member, first_member = _expand(starts[source], sizes[source])
    row, candidate, first_candidate = _expand(starts[target[pair]], sizes[target[pair]])
    nearest = np.minimum.reduceat(gap(member[row], candidate), first_candidate)
    return np.maximum.reduceat(nearest, first_member)


def _expand(starts: Indices, sizes: Indices) -> tuple[Indices, Indices, Indices]:
    """Lay ranges end to end: each item's range, each item's value, and where each range begins."""
    firsts = np.cumsum(sizes) - sizes
    owner = np.repeat(np.arange(len(sizes)), sizes)
    return owner, np.arange(len(owner)) + (starts - firsts)[owner], firsts
