"""Compare groups of people with each other, and each model with the people."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from pdevdb.analysis.agreement.arrays import Array
from pdevdb.analysis.agreement.judgments import Judgments, read_judgments
from pdevdb.analysis.annotators.against import Comparer, Disagreements, interval_ends, score
from pdevdb.common.choices import MODEL_GROUP
from pdevdb.store import Database

# The study's own classifier is scored on each line as it tagged it without having learnt from it.
_CLASSIFIER = "classifier (held out)"
_NO_GROUP = "(no group)"
_TABLES = {
    "rating": "FROM rating",
    "best": f"""
        SELECT lemma, kwic_id, annotator, pattern_id FROM best_pattern
        UNION
        SELECT lemma, kwic_id, '{_CLASSIFIER}', predicted_pattern FROM detail.held_out_prediction
        WHERE predicted_pattern IS NOT NULL
    """,
    "entailment": "FROM entailment",
}
_ENDS = interval_ends("agreement", "std_error", "n_kwics")
_PERSON_ENDS = interval_ends("one_person", "person_std_error", "person_n_kwics")
_INSERT = f"""
    INSERT INTO detail.group_agreement
    SELECT ?, kind, name, against, round(agreement, 9) + 0, {", ".join(_ENDS)},
        round(one_person, 9) + 0, {", ".join(_PERSON_ENDS)}, round(raw_agreement, 9), round(bias, 9) + 0, n_kwics
    FROM compared
"""


def compute(db: Database) -> None:
    group_of = dict(db.execute("SELECT annotator, coalesce(annotator_group, ?) FROM annotator", _NO_GROUP).fetchall())
    group_of[_CLASSIFIER] = MODEL_GROUP
    for task, table in _TABLES.items():
        source = f"(FROM ({table}) ANTI JOIN (FROM annotator WHERE excluded) USING (annotator))"
        everything = read_judgments(db, task, source)
        judgments = everything.compared() if everything else None
        if not judgments:
            continue
        groups = np.array([group_of[name] for name in judgments.annotators])
        sides = _Sides(judgments)
        rows = [row for row in (*sides.groups(groups), *sides.models(groups)) if row["n_kwics"]]
        if rows:
            with db.registered("compared", {name: np.array([row[name] for row in rows]) for name in rows[0]}):
                db.execute(_INSERT, task)


class _Sides:
    """Sets one side's judgments against another's. `groups` has each annotator's group, by their number."""

    def __init__(self, judgments: Judgments) -> None:
        self._judgments = judgments
        self._comparer = Comparer(judgments)

    def groups(self, groups: Array) -> Iterator[dict[str, Any]]:
        names = sorted(set(groups.tolist()) - {MODEL_GROUP})
        if names == [_NO_GROUP]:
            return
        for against in names:
            is_reference = (groups == against)[self._judgments.annotator]
            gaps = self._comparer.disagreements(is_reference)
            for name in names[: names.index(against) + 1]:
                is_own = (groups == name)[self._judgments.annotator]
                yield {"kind": "group", "name": name, "against": against} | self._row(is_own, is_reference, gaps)

    def models(self, groups: Array) -> Iterator[dict[str, Any]]:
        item = self._comparer.item
        is_person = (groups != MODEL_GROUP)[self._judgments.annotator]
        gaps = self._comparer.disagreements(is_person)
        for model in np.flatnonzero(groups == MODEL_GROUP).tolist():
            is_own = self._judgments.annotator == model
            is_on_its_items = np.bincount(item, is_own)[item] > 0
            row = self._row(is_own, is_person, gaps)
            person = self._score(is_person & is_on_its_items, gaps)
            row["one_person"], row["person_std_error"], row["person_n_kwics"] = person
            yield {"kind": "model", "name": self._judgments.annotators[model], "against": "people"} | row

    def _row(self, is_own: Array, is_reference: Array, gaps: Disagreements) -> dict[str, Any]:
        judgments, item = self._judgments, self._comparer.item
        row: dict[str, Any] = dict.fromkeys(("one_person", "person_std_error", "raw_agreement", "bias"), np.nan)
        row["person_n_kwics"] = 0
        row["agreement"], row["std_error"], row["n_kwics"] = self._score(is_own, gaps)
        rows = is_own & (gaps.n_others > 0)
        if not rows.any():
            return row
        if judgments.choices:
            row["raw_agreement"] = 1 - gaps.observed[rows].mean()
        else:
            scores = judgments.scores[judgments.category]
            others_total = np.bincount(item, scores * is_reference)[item] - scores * is_reference
            row["bias"] = np.mean(scores[rows] - others_total[rows] / gaps.n_others[rows])
        return row

    def _score(self, is_own: Array, gaps: Disagreements) -> tuple[float, float, int]:
        """Return the agreement, its error and the number of KWICs. Each item counts once, as it does for a model."""
        rows = np.flatnonzero(is_own & (gaps.n_others > 0))
        if not len(rows):
            return np.nan, np.nan, 0
        item, unit = self._comparer.item[rows], self._judgments.unit[rows]
        n_own = np.bincount(item)[item]
        found = score(np.zeros_like(rows), unit, gaps.observed[rows] / n_own, gaps.expected[rows] / n_own)
        return found.agreement[0], found.std_error[0], found.n_kwics[0]
