"""Fill the tables agreement and annotator_agreement, or give the same rows for any table of judgments."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TypeAlias

import numpy as np

from pdevdb.analysis.agreement.arrays import end_to_end
from pdevdb.analysis.agreement.estimates import Counted, Measured, by_lemma, count, of_study
from pdevdb.analysis.agreement.jackknife import Estimate
from pdevdb.analysis.agreement.judgments import FEWEST_UNITS, INCLUDED, MOST_PAIRED, read_judgments
from pdevdb.analysis.included import NAMED_JUDGMENTS
from pdevdb.store import Database

Found: TypeAlias = tuple[str, Measured]  # A task, and some measures of it.

# Its parameter is the list of the measures.
_ROWS = f"""
    SELECT scopes.* EXCLUDE (scope, n_items), measure,
        round(value, 12) + 0 AS value,
        CASE WHEN reach > 0 THEN round(greatest(value - reach, least(lowest, value)), 9) END AS low,
        CASE WHEN reach > 0 THEN round(least(value + reach, 1), 9) END AS high,
        n_items::INTEGER AS n_items
    FROM (
        SELECT *, $1[place] AS measure,
            CASE WHEN n_groups >= {FEWEST_UNITS} THEN round(t_quantile(n_groups - 1) * std_error, 9) END AS reach,
            CASE WHEN measure IN ('raw_agreement', 'exact_agreement') THEN 0 ELSE -1 END AS lowest
        FROM estimated
    )
    JOIN scopes USING (scope)
"""
_THRONGS = (
    f"Where more than {MOST_PAIRED} annotators judged an item, only the {MOST_PAIRED} who did most of its lemma are "
    "compared in pairs on it. That affects --by pair, Spearman and Cohen's kappa; the other measures count everyone."
)


def compute_lemmas(db: Database) -> None:
    """Fill in the rows of the lemmas that are due."""
    if db.value("SELECT count(*) FROM agreement WHERE lemma IS NOT NULL"):
        for task, table in INCLUDED.items():  # Counting takes several passes.
            db.execute(f"CREATE OR REPLACE TEMP TABLE due_{task} AS FROM {table} SEMI JOIN due_lemma USING (lemma)")
        tasks = _count_tasks(db, {task: f"due_{task}" for task in INCLUDED})
    else:
        tasks = counted_tasks(db)
    _store(db, "agreement", _by_lemma(tasks))


def compute_study(db: Database) -> str | None:
    """Fill in the rows of the whole study, and of the pairs of annotators."""
    tasks = counted_tasks(db)
    if not tasks:
        return "Agreement needs two annotators who judged the same items."
    measured = {task: of_study(counted) for task, counted in tasks.items()}
    _store(db, "agreement", [(task, study) for task, (study, _) in measured.items()])
    _store(db, "annotator_agreement", [(task, pairs) for task, (_, pairs) in measured.items() if pairs])
    largest_item = max(counted.profiles.size.max() for counted in tasks.values())
    return _THRONGS if largest_item > MOST_PAIRED else None


def counted_tasks(db: Database) -> dict[str, Counted]:
    """Return the study's judgments by task. The stages of one transaction read and count them once."""
    return db.shared(_count_tasks, reads=NAMED_JUDGMENTS)


def unnamed_annotators(db: Database) -> set[str]:
    return {name for (name,) in db.execute("SELECT annotator FROM annotator WHERE anonymous").fetchall()}


def _count_tasks(db: Database, tables: Mapping[str, str] = INCLUDED) -> dict[str, Counted]:
    unnamed = unnamed_annotators(db)
    tasks = {task: count(read_judgments(db, task, table), task, unnamed) for task, table in tables.items()}
    return {task: counted for task, counted in tasks.items() if counted}


def _by_lemma(tasks: Mapping[str, Counted]) -> list[Found]:
    return [(task, measured) for task, counted in tasks.items() for measured in by_lemma(counted)]


def _store(db: Database, table: str, found: list[Found]) -> None:
    if found:
        with _laid_out(db, found) as measures:
            db.execute(f"INSERT INTO {table} BY NAME {_ROWS}", measures)


@contextmanager
def _laid_out(db: Database, found: list[Found]) -> Iterator[list[str]]:
    """Let SQL read the scopes, and the figures of every measure end to end. Yield the names of the measures."""
    measures: list[str] = []
    scopes, figures = [], []
    n_earlier = 0
    for task, (names, n_items, estimates) in found:
        scope = np.arange(len(n_items), dtype=np.int32) + n_earlier
        n_earlier += len(scope)
        scopes.append((scope, np.full(len(scope), task, object), n_items, *names.values()))
        for measure, estimate in estimates.items():
            measures.append(measure)
            figures.append((scope, np.full(len(scope), len(measures), np.int16), *estimate))
    of_scopes = dict(zip(("scope", "task", "n_items", *names), end_to_end(scopes), strict=True))
    of_figures = dict(zip(("scope", "place", *Estimate._fields), end_to_end(figures), strict=True))
    with db.registered("estimated", of_figures), db.registered("scopes", of_scopes):
        yield measures
