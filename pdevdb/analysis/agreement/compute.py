"""Fill the tables agreement and annotator_agreement."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import NamedTuple, TypeAlias

import numpy as np

from pdevdb.analysis.agreement.arrays import Array, numbered
from pdevdb.analysis.agreement.jackknife import GROUPS, Comparisons, Estimate, compare, deal_units, estimate
from pdevdb.analysis.agreement.judgments import FEWEST_UNITS, INCLUDED, Judgments, read_judgments
from pdevdb.analysis.agreement.within_pattern import PatternSums
from pdevdb.analysis.included import JUDGMENTS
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


class Compared(NamedTuple):
    """A task's judgments, counted in the ways that the measures need."""

    judgments: Judgments
    kinds: Comparisons
    patterns: PatternSums | None


def compute_lemmas(db: Database) -> None:
    """Fill in the rows of the lemmas that are due."""
    if db.value("SELECT count(*) FROM agreement WHERE lemma IS NOT NULL"):
        due = {task: f"(FROM {table} SEMI JOIN due_lemma USING (lemma))" for task, table in INCLUDED.items()}
        tasks = _compare_tasks(db, due)
    else:
        tasks = db.shared(_compare_tasks, reads=JUDGMENTS)
    for task, compared in tasks.items():
        _store(db, "agreement", task, _by_lemma(compared))


def compute_study(db: Database) -> str | None:
    """Fill in the rows of the whole study, and of the pairs of annotators."""
    tasks = db.shared(_compare_tasks, reads=JUDGMENTS)
    for task, (judgments, kinds, patterns) in tasks.items():
        annotators = np.array(judgments.annotators, object)
        study = kinds if judgments.choices else kinds.across_lemmas()
        pair, of_pair = numbered(study.annotator_a, study.annotator_b)
        pairs = {name: annotators[getattr(study, name)[of_pair]] for name in ("annotator_a", "annotator_b")}
        within = partial(patterns.value, np.zeros(len(judgments.lemmas), int)) if patterns else None
        _store(db, "agreement", task, _columns({}, estimate(judgments, study, np.zeros_like(pair), within=within)))
        _store(db, "annotator_agreement", task, _columns(pairs, estimate(judgments, study, pair, in_pairs=True)))
    return None if tasks else "Agreement needs two annotators who judged the same items."


def _compare_tasks(db: Database, tables: Mapping[str, str] = INCLUDED) -> dict[str, Compared]:
    tasks = {}
    for task, table in tables.items():
        judgments = read_judgments(db, task, table)
        kinds = compare(judgments) if judgments else None
        if judgments and kinds:
            patterns = PatternSums(judgments, deal_units(judgments), GROUPS) if task == "rating" else None
            tasks[task] = Compared(judgments, kinds, patterns)
    return tasks


def _by_lemma(compared: Compared) -> Columns:
    judgments, kinds, patterns = compared
    lemma, example = numbered(kinds.lemma)
    scope_of_lemma = np.searchsorted(kinds.lemma[example], np.arange(len(judgments.lemmas)))
    within = partial(patterns.value, scope_of_lemma) if patterns else None
    names = np.array(judgments.lemmas, object)[kinds.lemma[example]]
    return _columns({"lemma": names}, estimate(judgments, kinds, lemma, within=within))


def _store(db: Database, table: str, task: str, columns: Columns) -> None:
    with db.registered("estimated", columns):
        db.execute(_INSERT.format(table=table), task)


def _columns(names: Columns, estimates: Iterable[Estimate]) -> Columns:
    measures, *figures = zip(*estimates, strict=True)
    columns = {name: np.concatenate(arrays) for name, arrays in zip(Estimate._fields[1:], figures, strict=True)}
    columns["measure"] = np.repeat(np.array(measures, object), len(figures[0][0]))
    return columns | {name: np.tile(values, len(measures)) for name, values in names.items()}
