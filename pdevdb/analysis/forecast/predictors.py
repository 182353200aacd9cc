"""The stage that describes each pair of patterns by what the dictionary and the KWICs' text say of it."""

import numpy as np
from scipy.spatial.distance import pdist, squareform

from pdevdb.analysis.forecast.arrays import Floats
from pdevdb.analysis.lines.meanings import Meanings, stored_vectors, word_vectors
from pdevdb.common.progress import track
from pdevdb.store import Database

_INSERT = """
    INSERT INTO detail.forecast_predictor
    WITH members AS (
        SELECT lemma, pattern_id, list(DISTINCT slot || ' ' || member) AS members FROM detail.slot_member GROUP BY ALL
    ),
    side AS MATERIALIZED (
        SELECT lemma, pattern_id, -ln(rank) AS rank, pattern_frequency.attested::INT AS attested,
            coalesce(string_split(frames, ' '), members) AS syntax,
            (lower(split_part(synonyms, ' ', 1)) = split_part(pattern_id, '%', 1))::INT AS headword
        FROM detail.pattern_frequency
        LEFT JOIN wordnet_sense USING (lemma, pattern_id)
        LEFT JOIN members USING (lemma, pattern_id)
    )
    SELECT pair.*, meaning, overlap, kwic_overlap,
        CASE WHEN a.syntax IS NOT NULL AND b.syntax IS NOT NULL
            THEN (len(a.syntax) + len(b.syntax)) / list_unique(a.syntax || b.syntax) - 1 END,
        (a.rank + b.rank) / 2, (a.attested + b.attested) / 2, (a.headword + b.headword) / 2
    FROM detail.pattern_pair AS pair
    LEFT JOIN alike USING (lemma, pattern_a, pattern_b)
    JOIN side AS a ON a.lemma = pair.lemma AND a.pattern_id = pair.pattern_a
    JOIN side AS b ON b.lemma = pair.lemma AND b.pattern_id = pair.pattern_b
"""


def compute(db: Database, *, encoded: bool, **_: object) -> None:
    meanings = Meanings(db, *(stored_vectors(db) if encoded else word_vectors(db)))
    with_kwics = set(db.arrays("SELECT DISTINCT lemma FROM kwic")["lemma"] if encoded else ())
    shares = {lemma: chances.mean(axis=0) for lemma, _, chances in meanings.guess_patterns(db, with_kwics)}
    blocks = []
    for lemma, rows in track(meanings.entries.items(), "Comparing patterns", len(meanings.entries)):
        cosines = meanings.cosines(lemma)
        a, b = np.triu_indices(len(cosines), 1)
        evenly = np.full(len(cosines), 1 / len(cosines))
        in_kwics = overlap(cosines, shares[lemma]) if lemma in shares else np.full(len(a), np.nan)
        blocks.append([rows.start + a, rows.start + b, cosines[a, b], overlap(cosines, evenly), in_kwics])
    a, b, *values = map(np.concatenate, zip(*blocks, strict=True))
    keys = {"lemma": meanings.lemmas[a], "pattern_a": meanings.pattern_ids[a], "pattern_b": meanings.pattern_ids[b]}
    # Rounded to the precision of the vectors, so that what is equal stays tied.
    columns = zip(("meaning", "overlap", "kwic_overlap"), np.round(values, 6), strict=True)
    with db.registered("alike", keys | dict(columns)):
        db.execute(_INSERT)


def overlap(cosines: Floats, shares: Floats) -> Floats:
    """For each two patterns, the expected lower of their cosines with the pattern that a KWIC belongs to.

    It mirrors rivalry, the lower of two appropriateness scores. `shares` says how often each pattern is that one.
    """
    weighted = cosines * shares
    totals = weighted.sum(axis=1)
    # min(x, y) is (x + y - |x - y|) / 2
    lower: Floats = (squareform(totals + totals[:, None], checks=False) - pdist(weighted, "cityblock")) / 2
    return lower
