"""Previews of merges. They change no data."""

from collections.abc import Sequence

from pdevdb.analysis.diagnosis.stages import DIAGNOSIS, refresh_diagnosis
from pdevdb.common.choices import several
from pdevdb.store import Database, Rows, last_settings
from pdevdb.store.lookup import find_lemma, find_patterns

MERGE_RANKING = "worth_making DESC, promising DESC, gain DESC NULLS LAST"


def merge(db: Database, lemma: str | None = None, patterns: Sequence[str] = ()) -> Rows:
    """Return what merging the patterns would do to agreement or, without patterns, the merges tried, best first."""
    lemma = None if lemma is None else find_lemma(db, lemma)
    chosen = find_patterns(db, lemma, several(patterns)) if lemma and patterns else None
    refresh_diagnosis(db)
    if lemma and chosen:
        from pdevdb.analysis.diagnosis.gains import preview

        return preview(db, (lemma, tuple(chosen)), last_settings(db, DIAGNOSIS)["seed"])
    return ranked_merges(db, lemma)


def ranked_merges(db: Database, lemma: str | None) -> Rows:
    return db.sql(f"FROM merge_gain WHERE lemma = coalesce(?, lemma) ORDER BY {MERGE_RANKING}, lemma, patterns", lemma)
