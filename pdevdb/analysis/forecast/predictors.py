"""The stage that describes each pair of patterns by what the dictionary says of it."""

from typing import Any

import numpy as np

from pdevdb.analysis.forecast.arrays import Floats, Index
from pdevdb.analysis.forecast.context import picking
from pdevdb.analysis.forecast.vectors import PatternVectors, pattern_vectors
from pdevdb.analysis.lines.meanings import Matrix, Meanings, stem_vectors
from pdevdb.store import Database

_PAIRS_AT_ONCE = 1024

# Every example has the lemma, so the words that begin as it does are left out.
_EXAMPLES = """
    SELECT coalesce(string_agg(text, ' ' ORDER BY text), '') AS text, left(lower(headword(lemma)), 4) AS stem
    FROM compared LEFT JOIN pattern_example USING (lemma, pattern_id)
    GROUP BY pattern_row, lemma ORDER BY pattern_row
"""


def compute(db: Database, *, encoded: bool, **_: object) -> None:
    """Fill forecast_predictor."""
    vectors = pattern_vectors(db, encoded=encoded)
    if not vectors:
        db.execute("INSERT INTO detail.forecast_predictor BY NAME FROM detail.pair_likeness")
        return
    with db.registered("alike", _likeness_in_meaning(db, vectors)):
        db.execute("""
            INSERT INTO detail.forecast_predictor BY NAME
            FROM detail.pair_likeness LEFT JOIN alike USING (lemma, pattern_a, pattern_b)
        """)


def _likeness_in_meaning(db: Database, vectors: PatternVectors) -> dict[str, Any]:
    """Return the predictors that come from texts, for the pairs that have them."""
    meanings = vectors.meanings
    matrices = {
        "meaning": meanings.vectors,
        "wording": vectors.wording,
        "context": vectors.context,
        "shared_words": picking(meanings.own_text, len(meanings.texts)) @ stem_vectors(meanings.texts),
        "example_words": stem_vectors(_examples(db, meanings)),
    }
    a, b = vectors.pairs()
    columns = {name: _cosines(matrix, a, b) for name, matrix in matrices.items() if matrix is not None}
    return vectors.keys(a, b) | columns


def _examples(db: Database, meanings: Meanings) -> list[str]:
    """Return each pattern's examples as one text."""
    patterns = {"lemma": meanings.lemmas, "pattern_id": meanings.pattern_ids}
    with db.registered("compared", patterns | {"pattern_row": np.arange(len(meanings.lemmas))}):
        examples = db.execute(_EXAMPLES).fetchall()
    return [" ".join(word for word in text.lower().split() if not word.startswith(stem)) for text, stem in examples]


def _cosines(vectors: Matrix, a: Index, b: Index) -> Floats:
    """Return the cosine between rows a and b of unit vectors; NaN where either is all zeros."""
    cosines = np.empty(len(a))
    for start in range(0, len(a), _PAIRS_AT_ONCE):
        part = slice(start, start + _PAIRS_AT_ONCE)
        cosines[part] = (vectors[a[part]] * vectors[b[part]]).sum(axis=1)
    known = abs(vectors).sum(axis=1) > 0
    # Rounded to the precision of the vectors, so that what is equal stays tied.
    return np.where(known[a] & known[b], cosines.round(6), np.nan)
