"""Fill the tables agreement and annotator_agreement."""

from collections.abc import Iterable

import numpy as np

from pdevdb.agreement.arrays import Array, numbered
from pdevdb.agreement.jackknife import Estimate, compare, estimate
from pdevdb.agreement.judgments import FEWEST_UNITS, Judgments, read_choices, read_scores
from pdevdb.store import Database


def compute(db: Database) -> str | None:
    compared = [
        _store_task(db, "rating", read_scores(db, "rating")),
        _store_task(db, "best", read_choices(db)),
        _store_task(db, "entailment", read_scores(db, "entailment")),
    ]
    return None if any(compared) else "Agreement needs two annotators who judged the same items."


def _store_task(db: Database, task: str, judgments: Judgments | None) -> bool:
    kinds = compare(judgments) if judgments else None
    if not judgments or not kinds:
        return False
    lemmas, annotators = np.array(judgments.lemmas, object), np.array(judgments.annotators, object)
    _store(db, "agreement", task, {}, estimate(judgments, kinds, np.zeros_like(kinds.lemma)))
    scope, example = numbered(kinds.lemma)
    _store(db, "agreement", task, {"lemma": lemmas[kinds.lemma[example]]}, estimate(judgments, kinds, scope))
    scope, example = numbered(kinds.annotator_a, kinds.annotator_b)
    names = {
        "annotator_a": annotators[kinds.annotator_a[example]],
        "annotator_b": annotators[kinds.annotator_b[example]],
    }
    _store(db, "annotator_agreement", task, names, estimate(judgments, kinds, scope, in_pairs=True))
    return True


def _store(db: Database, table: str, task: str, names: dict[str, Array], estimates: Iterable[Estimate]) -> None:
    measures, *figures = zip(*estimates, strict=True)
    columns = {name: np.concatenate(arrays) for name, arrays in zip(Estimate._fields[1:], figures, strict=True)}
    columns["measure"] = np.repeat(np.array(measures, object), len(figures[0][0]))
    columns |= {name: np.tile(values, len(measures)) for name, values in names.items()}
    with db.registered("estimated", columns):
        db.execute(
            f"""
            INSERT INTO {table} BY NAME
            SELECT * EXCLUDE (value, std_error, n_groups, reach, lowest), ? AS task, round(value, 12) + 0 AS value,
                CASE WHEN reach > 0 THEN round(greatest(value - reach, least(lowest, value)), 9) END AS low,
                CASE WHEN reach > 0 THEN round(least(value + reach, 1), 9) END AS high
            FROM (
                SELECT *,
                    CASE WHEN n_groups >= {FEWEST_UNITS} THEN round(t_quantile(n_groups - 1) * std_error, 9) END
                        AS reach,
                    CASE WHEN measure IN ('raw_agreement', 'exact_agreement') THEN 0 ELSE -1 END AS lowest
                FROM estimated
            )
            """,
            task,
        )
