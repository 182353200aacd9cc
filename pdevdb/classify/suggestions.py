"""Help with a study's untagged lines: which to tag next, and what the rest probably are."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from pdevdb.classify.models import tagging_encoder, usual_encoder
from pdevdb.classify.stages import CLASSIFIER, PREDICTIONS
from pdevdb.store import Database, last_settings, refresh
from pdevdb.store.stage import mark_current

if TYPE_CHECKING:
    from pdevdb.classify.pool import Pool

POOL_LINES = 2000  # untagged lines; more would take longer to encode, and help little in choosing


def open_pool(
    db: Database,
    lemma: str,
    *,
    encoder: str | None = None,
    most: int = POOL_LINES,
    among: Collection[str] | None = None,
) -> "Pool":
    """Return the lemma's tagged lines and up to `most` untagged ones, ready for `suggest` once the file is closed."""
    from pdevdb.classify.untagged import read_pool

    name = usual_encoder(db, encoder)
    return read_pool(db, lemma, tagging_encoder(name) if name else None, most, among)


def present_tags(db: Database, lemma: str) -> dict[str, str | None]:
    """Return the tag that each of the lemma's tagged KWICs counts as having."""
    return dict(db.execute("SELECT kwic_id, pattern_id FROM detail.line_tag WHERE lemma = ?", lemma).fetchall())


def next_lines(
    db: Database, lemma: str, n: int, *, among: Collection[str] | None = None, encoder: str | None = None
) -> list[str]:
    """Return the ids of the `n` untagged lines most worth tagging, of all or of those `among` these."""
    if among is not None and not among:
        return []
    _refresh_tags(db)
    pool = open_pool(db, lemma, encoder=encoder, most=max(n, POOL_LINES), among=among)
    return pool.suggest(present_tags(db, lemma), n).order[:n]


def predict_untagged(db: Database, lemmas: Sequence[str], *, encoder: str | None = None) -> None:
    """Fill predicted_tag and estimated_share for these lemmas. Other lemmas' rows stand."""
    name = usual_encoder(db, encoder)
    with db.atomic():
        _refresh_tags(db)
        db.retire_outdated()
        with db.computing(only=PREDICTIONS.writes):
            for table in PREDICTIONS.writes:
                db.execute(f"DELETE FROM {table} WHERE lemma IN (SELECT unnest(?::VARCHAR[]))", list(lemmas))
            note = PREDICTIONS.compute(db, lemmas=lemmas, encoder=name)
        mark_current(db, PREDICTIONS, {"lemmas": list(lemmas), "encoder": name}, note)


def estimate_shares(db: Database, lemmas: Sequence[str]) -> None:
    """Make estimated_share current for these lemmas, without a download: by the lexical model, if none was trained.

    A lemma gets no rows if none of its lines has a pattern, or if the tagged ones have no text to learn from.
    """
    with db.atomic():
        _refresh_tags(db)
        db.retire_outdated()
        query = "SELECT lemma FROM detail.line_tag EXCEPT SELECT lemma FROM detail.estimated_share"
        missing = sorted(set(db.arrays(query)["lemma"]) & set(lemmas))
        if missing:
            predict_untagged(db, missing, encoder=last_settings(db, CLASSIFIER).get("encoder") or "none")


def _refresh_tags(db: Database) -> None:
    for needed in PREDICTIONS.needs:
        refresh(db, needed)
