"""The diagnosis as rows."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias, get_args

from pdevdb.analysis.diagnosis.stages import refresh_diagnosis
from pdevdb.common.choices import DiagnosisRows, check_choice
from pdevdb.store import Database, Rows
from pdevdb.store.lookup import find_lemma

_LISTINGS: dict[DiagnosisRows, str] = {
    "verdicts": "SELECT lemma, verdict, certainty, reason FROM verdict {where} ORDER BY place, certainty, lemma",
    "uncovered": "FROM uncovered_kwic {where} ORDER BY lemma, appropriateness, natural_key(kwic_id)",
    "unseen": "FROM unseen_pattern {where} ORDER BY lemma, natural_key(pattern_id)",
    "tags": "FROM detail.tag_summary {where} ORDER BY lemma",
    "thresholds": "UNPIVOT detail.threshold ON * INTO NAME threshold VALUE value",
}
# The order in which people are shown an entry's patterns: the most used first.
BY_USE = "tagged_percent DESC, n_fits DESC, dictionary_percent DESC, sense_rank, natural_key(pattern_id)"
# The order of rows of detail.entry_example. A dictionary's example may have only a synonym of the lemma.
BEST_EXAMPLE = "origin <> 'pinned', target_start IS NULL AND NOT contains(lower(text), lower(lemma[:3])), place"


class Verdict(NamedTuple):
    place: int
    verdict: str
    certainty: str | None
    reason: str


Verdicts: TypeAlias = defaultdict[str, list[Verdict]]  # By lemma.


def diagnose(
    db: Database, /, lemma: str | None = None, *, show: DiagnosisRows = "verdicts", **thresholds: float | None
) -> Rows:
    """Return the verdicts, or another listing. Thresholds that are given stay in force for later commands."""
    check_choice("listing", show, get_args(DiagnosisRows))
    lemma = None if lemma is None else find_lemma(db, lemma)
    refresh_diagnosis(db, **thresholds)
    if show == "plan":
        from pdevdb.analysis.diagnosis.planning import plan_rows

        return plan_rows(db, lemma)
    if lemma is None or show == "thresholds":
        return db.sql(_LISTINGS[show].format(where=""))
    return db.sql(_LISTINGS[show].format(where="WHERE lemma = ?"), lemma)


def verdicts_by_lemma(db: Database, lemmas: Sequence[str] | None = None) -> Verdicts:
    """Return the stored verdicts on these lemmas, or on all."""
    wanted = "true" if lemmas is None else "lemma IN ?::VARCHAR[]"
    parameters = [] if lemmas is None else [list(lemmas)]
    query = f"SELECT lemma, place, verdict, certainty, reason FROM verdict WHERE {wanted} ORDER BY lemma, place"
    verdicts: Verdicts = defaultdict(list)
    for lemma, *verdict in db.execute(query, *parameters).fetchall():
        verdicts[lemma].append(Verdict(*verdict))
    return verdicts


def entry_rows(db: Database, lemma: str) -> Rows:
    """Return each pattern of an entry with its use in the sample, and with all that `BY_USE` sorts by."""
    return db.sql(
        """
        SELECT lemma, pattern_id, definition, implicature, p.percent AS dictionary_percent,
            fit.n_kwics AS n_rated_kwics, n_fits, tag.percent AS tagged_percent, percent_exploited,
            pattern_id IN (SELECT pattern_id FROM unseen_pattern WHERE lemma = $1) AS unseen,
            (fit.n_kwics IS NULL AND EXISTS (FROM detail.pattern_fit WHERE lemma = $1))
                OR pattern_id IN (SELECT pattern_id FROM detail.needs_rating WHERE lemma = $1 AND reason = 'new')
                AS not_yet_rated,
            sense_rank
        FROM (FROM pattern WHERE lemma = $1) AS p
        LEFT JOIN detail.pattern_fit AS fit USING (lemma, pattern_id)
        LEFT JOIN (FROM tag_share WHERE lemma = $1) AS tag USING (lemma, pattern_id)
        LEFT JOIN (SELECT pattern_id, sense_rank FROM wordnet_sense WHERE lemma = $1) USING (pattern_id)
        ORDER BY natural_key(pattern_id)
        """,
        lemma,
    )
