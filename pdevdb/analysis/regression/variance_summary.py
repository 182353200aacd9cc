"""The split of the variance, in plain words."""

from pdevdb.analysis.regression import VARIANCE
from pdevdb.common.wording import counted, listed
from pdevdb.store import Database
from pdevdb.store.results import note_of

_GOOD_RELIABILITY = 0.8
_FEW_LEVELS = 5


def notes(db: Database) -> list[str]:
    """Return sentences on the split of the ratings' variance, and on how many raters it takes."""
    components = db.records("FROM detail.variance_component WHERE model = 'ratings' ORDER BY position")
    sentences = []
    if components:
        shares = [f"{row['component']} {row['share']:.0%}" for row in components if row["share"] is not None]
        sentences.append(f"The variance of the ratings splits into {listed(shares)}.")
        rough = [row["component"] for row in components if row["share"] is not None and row["n_levels"] < _FEW_LEVELS]
        if rough:
            sentences.append(f"With under {_FEW_LEVELS} levels, the share is rough for {listed(rough)}.")
        sentences.append(_reliability(db, n_ratings=components[-1]["n_levels"], n_items=components[-2]["n_levels"]))
    note = note_of(db, VARIANCE)
    return [*sentences, note] if note else sentences


def _reliability(db: Database, n_ratings: int, n_items: int) -> str:
    rows = db.records("FROM detail.reliability WHERE reliability IS NOT NULL ORDER BY n_raters")
    if not rows:
        return "Reliability is not measured: it takes several KWICs or patterns that each have two ratings."
    now = rows[min(round(n_ratings / n_items), len(rows)) - 1]
    sentence = f"The mean of {counted(now['n_raters'], 'rater')} has a reliability of {now['reliability']:.2f}"
    if now["within_pattern"] is None:
        return f"{sentence}."
    enough = [row["n_raters"] for row in rows if (row["within_pattern"] or 0) >= _GOOD_RELIABILITY]
    needed = counted(enough[0], "rater") if enough else f"over {len(rows)} raters"
    return f"{sentence}, and of {now['within_pattern']:.2f} within a pattern, where {_GOOD_RELIABILITY} takes {needed}."
