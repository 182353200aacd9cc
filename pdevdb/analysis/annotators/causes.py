"""Tell disagreement that is due to a few annotators from disagreement that is due to the entry.

Each lemma is tried without the annotators who are flagged, in the study or in that lemma. If it has none, it is tried
without its weakest annotator. Someone is always weakest, so a recovery then shows only that the cause is unknown.
"""

from collections.abc import Collection

import numpy as np

from pdevdb.analysis.agreement.arrays import Array, numbered, runs
from pdevdb.analysis.agreement.compute import unnamed_annotators
from pdevdb.analysis.agreement.estimates import count, pooled_values
from pdevdb.analysis.agreement.judgments import INCLUDED, Judgments, read_judgments
from pdevdb.analysis.annotators.flags import Assessor
from pdevdb.analysis.annotators.quality import flagged_annotators
from pdevdb.store import Database

# The measure by which the diagnosis judges each task.
_MEASURES = {"best": "corrected_agreement", "rating": "alpha_ordinal"}
_INSERT = """
    INSERT INTO detail.disagreement_cause
    SELECT lemma,
        CASE
            WHEN raw IS NULL OR annotators IS NULL THEN 'unknown'
            WHEN agreement < min_agreement AND raw < ample_agreement THEN 'entry'
            WHEN are_flagged THEN 'annotators'
            ELSE 'unknown'
        END,
        coalesce(annotators, []),
        CASE WHEN annotators IS NOT NULL THEN round(agreement, 12) END
    FROM disputed
    LEFT JOIN (
        SELECT lemma, list(annotator ORDER BY natural_key(annotator)) AS annotators, bool_or(is_flagged) AS are_flagged
        FROM worker WHERE is_out GROUP BY lemma
    ) USING (lemma)
    CROSS JOIN detail.threshold
"""


def compute(db: Database) -> None:
    flagged, unnamed = flagged_annotators(db), unnamed_annotators(db)
    for task, measure in _MEASURES.items():
        lemmas_of_task = f"(FROM diagnosis WHERE disagree AND disagree_task = '{task}')"
        table = f"(FROM {INCLUDED[task]} SEMI JOIN {lemmas_of_task} USING (lemma))"
        everything = read_judgments(db, task, table)
        judgments = everything.compared() if everything else None
        if not judgments:
            continue
        assessor = Assessor(judgments)
        is_out, is_flagged = _suspects(judgments, assessor, flagged, unnamed)
        lemmas, annotators = np.array(judgments.lemmas, object), np.array(judgments.annotators, object)
        workers = {"lemma": lemmas[assessor.lemma], "annotator": annotators[assessor.annotator]}
        workers |= {"is_out": is_out, "is_flagged": is_flagged}
        worker, _ = numbered(judgments.lemma, judgments.annotator)
        disputed = _agreement(judgments.only(~is_out[worker]), task, measure)
        with db.registered("worker", workers), db.registered("disputed", disputed):
            db.execute(_INSERT)


def _suspects(
    judgments: Judgments, assessor: Assessor, flagged: Collection[str], unnamed: Collection[str]
) -> tuple[Array, Array]:
    """Say for each annotator in each lemma whether to try it without them, and whether they are flagged."""

    def among(names: Collection[str]) -> Array:
        is_among: Array = np.array([name in names for name in judgments.annotators])[assessor.annotator]
        return is_among

    standing = assessor.in_lemmas()
    is_named = ~among(unnamed)
    is_flagged = is_named & (among(flagged) | standing.flag.astype(bool))
    has_flagged = np.bincount(assessor.lemma, is_flagged)[assessor.lemma] > 0

    # The weakest is the one without whom the others agree most; failing that, who agrees least with them.
    others = np.nan_to_num(standing.others, nan=1)
    order = np.lexsort((standing.score.agreement, -others, ~is_named, assessor.lemma))
    is_weakest = np.zeros_like(is_flagged)
    is_weakest[order[runs(assessor.lemma)[0]]] = True
    return is_flagged | (is_weakest & is_named & ~has_flagged), is_flagged


def _agreement(judgments: Judgments, task: str, measure: str) -> dict[str, Array]:
    """Return each lemma's agreement and raw agreement. Both are NaN if no two annotators share an item."""
    lemmas = np.array(judgments.lemmas, object)
    agreement, raw = np.full((2, len(lemmas)), np.nan)
    counted = count(judgments, task, unnamed=None)
    if counted:
        left = set(counted.judgments.lemmas)
        is_left = np.array([lemma in left for lemma in lemmas])
        values = pooled_values(counted, np.arange(len(left)))
        agreement[is_left], raw[is_left] = values[measure], values["raw_agreement"]
    return {"lemma": lemmas, "agreement": agreement, "raw": raw}
