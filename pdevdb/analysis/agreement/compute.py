"""Fill the tables agreement and annotator_agreement, or give the same rows for any table of judgments."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import numpy as np

from pdevdb.analysis.agreement.estimates import Counted, Measured, by_lemma, count, of_study
from pdevdb.analysis.agreement.jackknife import Estimate
from pdevdb.analysis.agreement.judgments import FEWEST_UNITS, INCLUDED, MOST_PAIRED, read_judgments
from pdevdb.analysis.included import NAMED_JUDGMENTS
from pdevdb.store import Database, Rows

# Its parameters are the task and the names of the measures.
_ROWS = f"""
    SELECT $1 AS task, scopes.* EXCLUDE (scope, n_items), measure,
        round(value, 12) + 0 AS value,
        CASE WHEN reach > 0 THEN round(greatest(value - reach, least(lowest, value)), 9) END AS low,
        CASE WHEN reach > 0 THEN round(least(value + reach, 1), 9) END AS high,
        n_items::INTEGER AS n_items
    FROM (
        SELECT *, $2[place] AS measure,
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
    for task, counted in tasks.items():
        for measured in by_lemma(counted):
            _store(db, "agreement", task, measured)


def compute_study(db: Database) -> str | None:
    """Fill in the rows of the whole study, and of the pairs of annotators."""
    tasks = counted_tasks(db)
    if not tasks:
        return "Agreement needs two annotators who judged the same items."
    for task, counted in tasks.items():
        study, pairs = of_study(counted)
        _store(db, "agreement", task, study)
        if pairs:
            _store(db, "annotator_agreement", task, pairs)
    largest_item = max(counted.profiles.size.max() for counted in tasks.values())
    return _THRONGS if largest_item > MOST_PAIRED else None


def counted_tasks(db: Database) -> dict[str, Counted]:
    """Return the study's judgments by task. The stages of one transaction read and count them once."""
    return db.shared(_count_tasks, reads=NAMED_JUDGMENTS)


def agreement_of(db: Database, task: str, table: str) -> Rows:
    """Return rows like those of the table agreement, by lemma, for a table or bracketed query of judgments."""
    rows = db.sql("FROM agreement LIMIT 0")
    for counted in _count_tasks(db, {task: table}).values():
        for measured in by_lemma(counted):
            with _laid_out(db, measured):
                rows = rows.union(db.sql(_ROWS, task, list(measured.estimates)))
                rows = rows.materialize()
    return rows


def unnamed_annotators(db: Database) -> set[str]:
    return {name for (name,) in db.execute("SELECT annotator FROM annotator WHERE anonymous").fetchall()}


def _count_tasks(db: Database, tables: Mapping[str, str] = INCLUDED) -> dict[str, Counted]:
    unnamed = unnamed_annotators(db)
    tasks = {task: count(read_judgments(db, task, table), task, unnamed) for task, table in tables.items()}
    return {task: counted for task, counted in tasks.items() if counted}


def _store(db: Database, table: str, task: str, measured: Measured) -> None:
    with _laid_out(db, measured):
        db.execute(f"INSERT INTO {table} BY NAME {_ROWS}", task, list(measured.estimates))


@contextmanager
def _laid_out(db: Database, measured: Measured) -> Iterator[None]:
    """Let SQL read the scopes, and the figures of every measure end to end."""
    scope = np.arange(len(measured.n_items), dtype=np.int32)
    n_measures = len(measured.estimates)
    columns = zip(*measured.estimates.values(), strict=True)
    figures = dict(zip(Estimate._fields, map(np.concatenate, columns), strict=True))
    figures["scope"] = np.tile(scope, n_measures)
    figures["place"] = np.repeat(np.arange(1, n_measures + 1, dtype=np.int8), len(scope))
    scopes = {"scope": scope, **measured.names, "n_items": measured.n_items}
    with db.registered("estimated", figures), db.registered("scopes", scopes):
        yield
