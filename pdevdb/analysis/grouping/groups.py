"""The stage that joins each entry's patterns into groups, and lists the edits that follow."""

import numpy as np

from pdevdb.analysis.forecast.arrays import Floats, Index, Mask, entry_size, triangle
from pdevdb.analysis.grouping.clusters import cluster
from pdevdb.analysis.grouping.pairs import PAIR_ORDER
from pdevdb.analysis.grouping.shipped import shipped
from pdevdb.store import Database

_PATTERNS = "SELECT lemma, pattern_id FROM pattern QUALIFY count(*) OVER (PARTITION BY lemma) > 1 ORDER BY ALL"
_PAIRS = f"""
    SELECT dense_rank() OVER (ORDER BY lemma) - 1 AS entry, probability, unaided_probability,
        kept IS NOT NULL AS is_kept, contrast IS NOT NULL AS contrasts
    FROM merge_candidate
    LEFT JOIN (SELECT DISTINCT lemma, pattern_a, pattern_b, true AS kept FROM detail.kept_apart)
        USING (lemma, pattern_a, pattern_b)
    ORDER BY {PAIR_ORDER}
"""
_STORE = """
    INSERT INTO pattern_group
    WITH placed AS (
        SELECT *, min(commonness) OVER (PARTITION BY lemma, sense) AS group_place
        FROM detail.pattern_lines LEFT JOIN labelled USING (lemma, pattern_id)
    )
    SELECT lemma, pattern_id, dense_rank() OVER (PARTITION BY lemma ORDER BY group_place),
        arg_min(pattern_id, commonness) OVER (PARTITION BY lemma, merged),
        arg_min(pattern_id, commonness) OVER (PARTITION BY lemma, unaided)
    FROM placed
"""


def compute(db: Database, *, threshold: float | None) -> str:
    """Fill pattern_group and the worklist, and return what the user should know of them."""
    usual = shipped().threshold
    threshold = threshold or usual
    pairs = db.arrays(_PAIRS)
    starts = np.flatnonzero(np.diff(pairs["entry"])) + 1
    names = ("probability", "unaided_probability", "is_kept", "contrasts")
    entries = zip(entry_size(pairs["entry"]).tolist(), *(np.split(pairs[name], starts) for name in names), strict=True)
    labels = []
    for size, probability, unaided, is_kept, contrasts in entries:
        senses, merged = _groups(probability, size, threshold, is_kept, contrasts)
        if (probability == unaided).all():
            labels.append((senses, merged, merged))
        else:
            labels.append((senses, merged, _groups(unaided, size, threshold, is_kept, contrasts)[1]))
    columns = dict(zip(("sense", "merged", "unaided"), np.concatenate(labels, axis=1), strict=True))
    with db.registered("labelled", db.arrays(_PATTERNS) | columns):
        db.execute(_STORE)
    db.execute("INSERT INTO detail.worklist BY NAME FROM detail.suggested_edit ORDER BY place")
    default = "" if threshold == usual else f" (the default is {usual:g})"
    return (
        f"Patterns are joined from a mean probability of {threshold:g}{default}. "
        "A higher --threshold gives finer and surer groups."
    )


def _groups(probability: Floats, size: int, threshold: float, is_kept: Mask, contrasts: Mask) -> tuple[Index, Index]:
    """Return labels for an entry's senses, and for the parts of those that a pattern dictionary would merge."""
    senses = cluster(probability, size, threshold, is_kept)
    a, b = triangle(size)
    together = senses[a] == senses[b]
    if not (contrasts & together).any():
        return senses, senses
    return senses, cluster(probability, size, threshold, contrasts | ~together)
