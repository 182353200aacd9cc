"""The vectors of a dictionary's patterns, made once for the stages that compare them."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from pdevdb.analysis.forecast.arrays import Index, triangle
from pdevdb.analysis.forecast.context import wording_and_context
from pdevdb.analysis.lines.meanings import Matrix, Meanings, stored_vectors, word_vectors
from pdevdb.analysis.lines.stages import ENCODED, MEANING_SOURCES
from pdevdb.store import Database


@dataclass(frozen=True)
class PatternVectors:
    """Each matrix has a row for each pattern of `meanings`. Without an encoder there is no wording or context."""

    meanings: Meanings
    wording: Matrix = None
    context: Matrix = None

    def pairs(self) -> tuple[Index, Index]:
        """Return the rows of the two patterns of each pair, entry by entry."""
        entries = self.meanings.entries.values()
        a, b = np.concatenate([np.add(triangle(rows.stop - rows.start), rows.start) for rows in entries], axis=1)
        return a, b

    def keys(self, a: Index, b: Index) -> dict[str, Any]:
        lemmas, pattern_ids = self.meanings.lemmas, self.meanings.pattern_ids
        return {"lemma": lemmas[a], "pattern_a": pattern_ids[a], "pattern_b": pattern_ids[b]}


def pattern_vectors(db: Database, *, encoded: bool) -> PatternVectors | None:
    """Return the vectors by the encoder or by words alone; None if no pattern has a text."""
    return db.shared(_by_encoder if encoded else _by_words, reads=(*MEANING_SOURCES, ENCODED))


def _by_encoder(db: Database) -> PatternVectors | None:
    texts, vectors = stored_vectors(db)
    if not texts:
        return None
    meanings = Meanings(db, texts, vectors)
    return PatternVectors(meanings, *wording_and_context(db, meanings))


def _by_words(db: Database) -> PatternVectors | None:
    texts, vectors = word_vectors(db)
    return PatternVectors(Meanings(db, texts, vectors)) if texts else None
