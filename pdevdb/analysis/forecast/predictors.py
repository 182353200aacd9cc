"""The stage that describes each pair of patterns by what the dictionary and the KWICs' text say of it."""

from typing import Any

import numpy as np
from scipy.spatial.distance import pdist

from pdevdb.analysis.forecast.arrays import Floats, Index, triangle
from pdevdb.analysis.forecast.context import picking, wording_and_context
from pdevdb.analysis.lines.meanings import Matrix, Meanings, stem_vectors, stored_vectors, word_vectors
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
    texts, vectors = stored_vectors(db) if encoded else word_vectors(db)
    if not texts:
        db.execute("INSERT INTO detail.forecast_predictor BY NAME FROM detail.pair_likeness")
        return
    with db.registered("alike", _likeness_in_meaning(db, Meanings(db, texts, vectors), encoded)):
        db.execute("""
            INSERT INTO detail.forecast_predictor BY NAME
            FROM detail.pair_likeness LEFT JOIN alike USING (lemma, pattern_a, pattern_b)
        """)


def overlap(cosines: Floats, shares: Floats) -> Floats:
    """Return, for each two patterns, the expected lower of their cosines with the pattern that a KWIC is of.

    It mirrors rivalry, the lower of two appropriateness scores. `shares` says how often each pattern is that one.
    """
    weighted = cosines * shares
    totals = weighted.sum(axis=1)
    a, b = triangle(len(cosines))
    lower: Floats = (totals[a] + totals[b] - pdist(weighted, "cityblock")) / 2  # min(x, y) is (x + y - |x - y|) / 2
    return lower


def _likeness_in_meaning(db: Database, meanings: Meanings, encoded: bool) -> dict[str, Any]:
    """Return the predictors that come from texts, for the pairs that have them."""
    pairs = [np.add(triangle(rows.stop - rows.start), rows.start) for rows in meanings.entries.values()]
    a, b = np.concatenate(pairs, axis=1)
    vectors = {
        "meaning": meanings.vectors,
        "shared_words": picking(meanings.own_text, len(meanings.texts)) @ stem_vectors(meanings.texts),
        "example_words": stem_vectors(_examples(db, meanings)),
    }
    if encoded:
        vectors["wording"], vectors["context"] = wording_and_context(db, meanings)
    columns = {name: _cosines(matrix, a, b) for name, matrix in vectors.items()}
    columns |= _overlaps(db, meanings, encoded)
    keys = {"lemma": meanings.lemmas[a], "pattern_a": meanings.pattern_ids[a], "pattern_b": meanings.pattern_ids[b]}
    # Rounded to the precision of the vectors, so that what is equal stays tied.
    return keys | {name: values.round(6) for name, values in columns.items()}


def _overlaps(db: Database, meanings: Meanings, encoded: bool) -> dict[str, Floats]:
    with_kwics = set(db.arrays("SELECT DISTINCT lemma FROM kwic")["lemma"] if encoded else ())
    shares = {lemma: chances.mean(axis=0) for lemma, _, chances in meanings.guess_patterns(db, with_kwics)}
    evenly, by_kwics = [], []
    for lemma in meanings.entries:
        cosines = meanings.cosines(lemma)
        even = overlap(cosines, np.full(len(cosines), 1 / len(cosines)))
        evenly.append(even)
        by_kwics.append(overlap(cosines, shares[lemma]) if lemma in shares else even * np.nan)
    return {"overlap": np.concatenate(evenly), "kwic_overlap": np.concatenate(by_kwics)}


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
    return np.where(known[a] & known[b], cosines, np.nan)
