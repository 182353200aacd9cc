"""Distances between patterns."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from pdevdb.analysis.distances import notes, refresh_distances
from pdevdb.api.answer import Answer
from pdevdb.common.choices import several
from pdevdb.output.pages.briefs import named_rows
from pdevdb.store import Database
from pdevdb.store.lookup import find_lemma

_PAIRS = """
    SELECT pair.* FROM pattern_distance AS pair
    JOIN detail.pattern_order AS a ON a.pattern_id = pattern_a
    JOIN detail.pattern_order AS b ON b.pattern_id = pattern_b
    WHERE (len($1::VARCHAR[]) = 0 OR list_contains($1, method)) AND ($2::VARCHAR IS NULL OR lemma = $2)
    ORDER BY lemma, a.place, b.place, method
"""


def distances(
    db: Database,
    lemma: str | None = None,
    methods: Sequence[str] = (),
    *,
    vectors: Path | str | None = None,
    embedding: str | None = None,
    seed: int | None = None,
) -> Answer:
    """Return the distance between each pair of patterns, by the methods named or else by every stored one."""
    lemma = lemma and find_lemma(db, lemma)
    methods = several(methods)
    refresh_distances(db, methods, vectors=vectors, embedding=embedding, seed=seed)
    said = notes(db, methods)
    rows = db.sql(_PAIRS, methods, lemma)
    return Answer(rows, said, brief=partial(named_rows, db, rows))
