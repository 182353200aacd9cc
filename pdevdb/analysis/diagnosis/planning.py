"""How many more KWICs or annotators would probably settle a tentative verdict.

Each check behind a verdict lies some standard errors from its threshold. If a larger sample divides the variance by r,
and the truth may be anywhere that the present sample allows, that distance will be normal, with mean
errors * sqrt(r) and variance r - 1.
"""

import math
from itertools import product
from statistics import NormalDist
from typing import NamedTuple

from pdevdb.analysis.diagnosis.stages import refresh_diagnosis
from pdevdb.store import Database, Rows

PROBABLY = 0.7
_FEWEST_KWICS = 10  # with fewer, a lemma is hardly ever more than tentatively unproblematic
_FEWEST_ANNOTATORS = 3
_TIMES_THE_KWICS = (1.5, 2, 2.5, 3, 4, 5, 6, 8, 10, 15, 20)
_TIMES_THE_ANNOTATORS = (1, 1.5, 2, 3)

_ROW = """STRUCT(
    lemma VARCHAR, verdict VARCHAR, n_kwics INT, n_annotators INT, more_kwics INT, more_annotators INT, chance DOUBLE
)"""
_TENTATIVE = """
    SELECT lemma, verdict, n_kwics, n_annotators, agreement_measured, errors, annotator_shares
    FROM detail.tentative_verdict WHERE lemma = coalesce(?, lemma) ORDER BY place, lemma
"""


class Plan(NamedTuple):
    lemma: str
    verdict: str
    n_kwics: int
    n_annotators: int
    more_kwics: int  # to be judged by all the annotators
    more_annotators: int  # to judge all the KWICs
    chance: float | None  # that the verdict is then likely or clear, either way; None where one person judged alone


class _Check(NamedTuple):
    errors: float  # above 0 if it shows a problem
    annotator_share: float


def plans(db: Database, lemma: str | None = None) -> list[Plan]:
    """Return, for each tentative verdict, the fewest further judgments that would probably settle it."""
    refresh_diagnosis(db)
    likely = db.value("SELECT detail.likely_from()::DOUBLE")
    found = []
    for name, verdict, n_kwics, n_annotators, is_measured, errors, shares in db.execute(_TENTATIVE, lemma).fetchall():
        present = Plan(name, verdict, n_kwics, n_annotators, 0, 0, None)
        if n_annotators > 1 and is_measured:
            found.append(_cheapest(present, list(map(_Check, errors, shares)), likely))
        else:  # Nothing says how others would judge.
            more_kwics = max(_FEWEST_KWICS - n_kwics, 0)
            more_annotators = max(_FEWEST_ANNOTATORS - n_annotators, 1)
            found.append(present._replace(more_kwics=more_kwics, more_annotators=more_annotators))
    return found


def plan_rows(db: Database, lemma: str | None) -> Rows:
    """Return the plans as rows."""
    records = [plan._asdict() for plan in plans(db, lemma)]
    return db.sql(f"SELECT unnest(?::{_ROW}[], recursive := true)", records)


def _cheapest(present: Plan, checks: list[_Check], likely: float) -> Plan:
    """Return the smallest sample that reaches the wanted chance or, if none does, the largest that was tried."""
    kwic_counts = {max(math.ceil(present.n_kwics * times), _FEWEST_KWICS) for times in _TIMES_THE_KWICS}
    panel_sizes = {math.ceil(present.n_annotators * times) for times in _TIMES_THE_ANNOTATORS}
    for n_kwics, n_annotators in sorted(product(kwic_counts, panel_sizes), key=lambda size: (math.prod(size), size)):
        chance = _chance(checks, n_kwics / present.n_kwics, n_annotators / present.n_annotators, likely)
        if chance >= PROBABLY:
            break
    return present._replace(
        more_kwics=n_kwics - present.n_kwics,
        more_annotators=n_annotators - present.n_annotators,
        chance=round(chance, 2),
    )


def _chance(checks: list[_Check], times_kwics: float, times_annotators: float, likely: float) -> float:
    """Return the chance that some check will then show its problem, or that all will show none."""
    none_shows = all_cleared = 1.0
    for check in checks:
        # Annotators' slips count in both variances, and more KWICs average them out. The excess is their habits.
        habits = max(2 * check.annotator_share - 1, 0)
        growth = 1 / ((1 - habits) / times_kwics + habits / times_annotators)
        future = NormalDist(check.errors * math.sqrt(growth), math.sqrt(max(growth - 1, 1e-9)))
        none_shows *= future.cdf(likely)
        all_cleared *= future.cdf(-likely)
    return 1 - none_shows + all_cleared
