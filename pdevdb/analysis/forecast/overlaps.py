"""The stage that estimates how far two patterns would both fit the lines of their entry."""

from collections import defaultdict

import numpy as np
from scipy.spatial.distance import pdist

from pdevdb.analysis.forecast.arrays import Floats, triangle
from pdevdb.analysis.forecast.vectors import pattern_vectors
from pdevdb.store import Database


def compute(db: Database, *, encoded: bool) -> None:
    """Fill forecast_overlap."""
    vectors = pattern_vectors(db, encoded=encoded)
    if not vectors:
        return
    meanings = vectors.meanings
    with_kwics = set(db.arrays("SELECT DISTINCT lemma FROM kwic")["lemma"] if encoded else ())
    shares = {lemma: chances.mean(axis=0) for lemma, _, chances in meanings.guess_patterns(db, with_kwics)}
    blocks = defaultdict(list)
    for lemma, rows in meanings.entries.items():
        likenesses = {"overlap": meanings.cosines(lemma)}
        if encoded:
            likenesses["context_overlap"] = vectors.context[rows] @ vectors.context[rows].T
        for name, cosines in likenesses.items():
            evenly = overlap(cosines, np.full(len(cosines), 1 / len(cosines)))
            blocks[name].append(evenly)
            blocks[f"kwic_{name}"].append(overlap(cosines, shares[lemma]) if lemma in shares else evenly * np.nan)
    # Rounded to the precision of the vectors, so that what is equal stays tied.
    columns = {name: np.concatenate(parts).round(6) for name, parts in blocks.items()}
    db.insert("detail.forecast_overlap", vectors.keys(*vectors.pairs()) | columns)


def overlap(cosines: Floats, shares: Floats) -> Floats:
    """Return, for each two patterns, the expected lower of their cosines with the pattern that a KWIC is of.

    It mirrors rivalry, the lower of two appropriateness scores. `shares` says how often each pattern is that one.
    """
    weighted = cosines * shares
    totals = weighted.sum(axis=1)
    a, b = triangle(len(cosines))
    # min(x, y) is (x + y - |x - y|) / 2
    lower: Floats = (totals[a] + totals[b] - pdist(weighted, "cityblock")) / 2
    return lower
