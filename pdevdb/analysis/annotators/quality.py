"""Fill the table annotator_quality, and say what agreement would be without those who are flagged."""

import numpy as np

from pdevdb.analysis.agreement.compute import counted_tasks, unnamed_annotators
from pdevdb.analysis.agreement.estimates import count, pooled_values
from pdevdb.analysis.agreement.judgments import Judgments
from pdevdb.analysis.annotators.against import interval_ends
from pdevdb.analysis.annotators.flags import Assessor
from pdevdb.store import Database

_LOW, _HIGH = interval_ends("agreement", "std_error", "n_kwics")
_INSERT = f"""
    INSERT INTO annotator_quality BY NAME
    SELECT ? AS task, annotator, flag, n_kwics,
        CASE WHEN agreement IS NOT NULL THEN rank() OVER (ORDER BY round(agreement, 9) DESC NULLS LAST) END AS rank,
        round(agreement, 9) + 0 AS agreement,
        {_LOW} AS agreement_low,
        {_HIGH} AS agreement_high,
        round(others, 9) + 0 AS others
    FROM standing ANTI JOIN (FROM annotator WHERE anonymous) USING (annotator)
    WHERE n_kwics > 0
"""


def compute(db: Database) -> None:
    tasks = {task: counted.judgments for task, counted in counted_tasks(db).items()}
    unnamed = unnamed_annotators(db)
    for task, judgments in tasks.items():
        if not unnamed.issuperset(judgments.annotators):
            _store_standing(db, task, judgments)
    flagged = flagged_annotators(db)
    for task, judgments in tasks.items():
        is_kept = np.array([name not in flagged for name in judgments.annotators])
        if not is_kept.all():
            _store_agreement(db, task, judgments.only(is_kept[judgments.annotator]))


def flagged_annotators(db: Database) -> set[str]:
    rows = db.execute("SELECT annotator FROM annotator_quality WHERE flag IS NOT NULL").fetchall()
    return {name for (name,) in rows}


def _store_standing(db: Database, task: str, judgments: Judgments) -> None:
    score, others, flag = Assessor(judgments).in_study()
    names = judgments.annotators[: len(flag)]
    with db.registered("standing", {"annotator": names, **score._asdict(), "others": others, "flag": flag}):
        db.execute(_INSERT, task)


def _store_agreement(db: Database, task: str, judgments: Judgments) -> None:
    counted = count(judgments, task, unnamed=None)
    if not counted:
        return
    lemmas = counted.judgments.lemmas
    by_lemma = pooled_values(counted, np.arange(len(lemmas)))
    of_study = pooled_values(counted, np.zeros(len(lemmas), np.intp))
    for measure, values in by_lemma.items():
        rows = {"lemma": [*lemmas, None], "value": np.append(values, of_study[measure]).round(12)}
        with db.registered("measured", rows):
            insert = "INSERT INTO detail.agreement_without_flagged SELECT ?, lemma, ?, value FROM measured"
            db.execute(insert, task, measure)
