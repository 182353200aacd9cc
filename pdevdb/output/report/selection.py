"""Which lemmas the report lists, and which of those get a page, so that a study of any size stays mailable."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from pdevdb.output.report.charts import Record
from pdevdb.output.report.entries import MOST_SUSPECT, SUSPECTS
from pdevdb.output.report.lines import MAX_KWICS
from pdevdb.store import Database

MAX_JUDGED = 3000
MAX_UNJUDGED = 300
# In heatmap cells. The paper's study takes about 24,000, with its lines and definitions.
BUDGET = 36_000
_KWIC_COST, _PATTERN_COST, _PAGE_COST = 6, 5, 100

_JUDGED = f"""
    FROM diagnosis
    LEFT JOIN (SELECT lemma, percent_unclassified, percent_exploited FROM detail.tag_summary) USING (lemma)
    LEFT JOIN (SELECT lemma, max(gain) AS gain FROM merge_gain WHERE worth_making GROUP BY lemma) USING (lemma)
    JOIN (
        SELECT lemma, list(place) AS places, arg_min(certainty, place) AS certainty,
            list({{place: place, verdict: verdict, certainty: certainty}} ORDER BY place) AS verdicts,
            min(CASE verdict WHEN 'not known' THEN 3.5 ELSE place END) AS urgency  -- It comes before unproblematic.
        FROM verdict GROUP BY lemma
    ) USING (lemma)
    ORDER BY urgency, gain DESC, certainty, top_rivalry DESC, lemma
    LIMIT {MAX_JUDGED}"""
_UNJUDGED = f"""
    WITH closest AS (
        FROM ({SUSPECTS}) ANTI JOIN diagnosis USING (lemma)
        QUALIFY row_number() OVER (PARTITION BY lemma ORDER BY {MOST_SUSPECT}) = 1
    )
    SELECT *, 0 AS n_kwics
    FROM (SELECT lemma, count(*) AS n_patterns FROM pattern ANTI JOIN diagnosis USING (lemma) GROUP BY lemma)
    LEFT JOIN closest USING (lemma)
    ORDER BY predicted DESC, distance, n_patterns DESC, lemma
    LIMIT {MAX_UNJUDGED}"""


class Selection(NamedTuple):
    judged: list[Record]  # those most in need of a look come first
    unjudged: list[Record]
    pages: list[str]


def select(db: Database, named: Sequence[str]) -> Selection:
    judged = db.records(_JUDGED)
    # Beside real judgments, the rest of a dictionary is of interest only once it has forecasts.
    unjudged = db.records(_UNJUDGED) if not judged or db.value("SELECT count(*) FROM predicted_rivalry") else []
    listed = judged + unjudged
    affordable = sum(spent <= BUDGET for spent in accumulate(map(_cost, listed)))
    pages = list(dict.fromkeys(named)) or [row["lemma"] for row in listed[: max(affordable, 1)]]
    return Selection(judged, unjudged, pages)


def _cost(row: Record) -> int:
    cells = row["n_patterns"] if row.get("n_unknown_pairs") is not None else 0
    of_kwics = min(row["n_kwics"], MAX_KWICS) * (cells + _KWIC_COST)
    of_patterns = row["n_patterns"] * _PATTERN_COST
    return int(of_kwics + of_patterns + _PAGE_COST)
