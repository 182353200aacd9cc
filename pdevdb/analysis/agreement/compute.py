"""Fill the tables agreement and annotator_agreement."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeAlias

import numpy as np

from pdevdb.analysis.agreement.arrays import Array, numbered
from pdevdb.analysis.agreement.jackknife import Estimate, compare, estimate
from pdevdb.analysis.agreement.judgments import FEWEST_UNITS, Judgments, read_choices, read_scores
from pdevdb.store import Database

Columns: TypeAlias = dict[str, Array]

_INSERT = f"""
    INSERT INTO {{table}} BY NAME
    SELECT * EXCLUDE (value, std_error, n_groups, reach, lowest), ? AS task, round(value, 12) + 0 AS value,
        CASE WHEN reach > 0 THEN round(greatest(value - reach, least(lowest, value)), 9) END AS low,
        CASE WHEN reach > 0 THEN round(least(value + reach, 1), 9) END AS high
    FROM (
        SELECT *,
            CASE WHEN n_groups >= {FEWEST_UNITS} THEN round(t_quantile(n_groups - 1) * std_error, 9) END AS reach,
            CASE WHEN measure IN ('raw_agreement', 'exact_agreement') THEN 0 ELSE -1 END AS lowest
        FROM estimated
    )
"""


def compute(db: Database) -> str | None:
    with ThreadPoolExecutor() as pool:  # Each task is worked out while the next is read.
        tasks = {
            "rating": pool.submit(_estimated, read_scores(db, "rating")),
            "best": pool.submit(_estimated, read_choices(db)),
            "entailment": pool.submit(_estimated, read_scores(db, "entailment")),
        }
    found = [(task, *rows) for task, estimating in tasks.items() for rows in estimating.result()]
    for task, table, columns in found:
        with db.registered("estimated", columns):
            db.execute(_INSERT.format(table=table), task)
    return None if found else "Agreement needs two annotators who judged the same items."


def _estimated(judgments: Judgments | None) -> list[tuple[str, Columns]]:
    """The table and its rows for the whole study, for the lemmas and for the pairs of annotators."""
    kinds = compare(judgments) if judgments else None
    if not judgments or not kinds:
        return []
    lemmas, annotators = np.array(judgments.lemmas, object), np.array(judgments.annotators, object)
    lemma, of_lemma = numbered(kinds.lemma)
    study = kinds if judgments.choices else kinds.across_lemmas()  # Best patterns differ from lemma to lemma.
    pair, of_pair = numbered(study.annotator_a, study.annotator_b)
    pairs = {name: annotators[getattr(study, name)[of_pair]] for name in ("annotator_a", "annotator_b")}
    return [
        ("agreement", _columns({}, estimate(judgments, study, np.zeros_like(pair)))),
        ("agreement", _columns({"lemma": lemmas[kinds.lemma[of_lemma]]}, estimate(judgments, kinds, lemma))),
        ("annotator_agreement", _columns(pairs, estimate(judgments, study, pair, in_pairs=True))),
    ]


def _columns(names: Columns, estimates: Iterable[Estimate]) -> Columns:
    measures, *figures = zip(*estimates, strict=True)
    columns = {name: np.concatenate(arrays) for name, arrays in zip(Estimate._fields[1:], figures, strict=True)}
    columns["measure"] = np.repeat(np.array(measures, object), len(figures[0][0]))
    return columns | {name: np.tile(values, len(measures)) for name, values in names.items()}
