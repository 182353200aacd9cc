"""Forecasts of rivalry, the comparison of models, and the features that a parser can give."""

from functools import partial

from pdevdb.analysis.forecast import comparison, stages
from pdevdb.analysis.lines import stages as lines
from pdevdb.api.answer import Answer
from pdevdb.common.choices import ForecastModel
from pdevdb.output.pages.briefs import named_rows
from pdevdb.store import Database
from pdevdb.store.results import note_of

_PREDICTED = "Predicted is the mean rivalry to expect, from 3 (no line fits both patterns) to 21 (every line does)."
_HOW_SCORED = (
    "Each score is a mean over lemmas that the model never saw: Spearman within the lemma, "
    "or average precision at finding its competing pairs. "
    "gain is the lead over knowing only frequency; intervals are 95%."
)


def forecast(
    db: Database,
    lemma: str | None = None,
    *,
    model: ForecastModel | None = None,
    encoder: str | None = None,
    top: int | None = None,
) -> Answer:
    """Fill predicted_rivalry for every pair of patterns, and return the pairs, the highest forecast first."""
    rows = stages.forecast(db, lemma, model=model, encoder=encoder).materialize()
    notes = [_PREDICTED, *note_of(db, stages.FORECAST).splitlines()]
    if top and len(rows) > top:
        notes.append(f"These are the first {top} of {len(rows):,} pairs; --top gives more.")
        rows = rows.limit(top)
    return Answer(rows, notes, brief=partial(named_rows, db, rows))


def compare_models(db: Database) -> Answer:
    """Score every distance and model on lemmas that it never saw."""
    rows = comparison.compare(db)
    left_out = note_of(db, comparison.COMPARISON).splitlines()
    return Answer(rows, [_HOW_SCORED, *_variance_notes(db), *left_out])


def features(db: Database, *, parser: str | None = None, remove: bool = False) -> Answer:
    """Return each KWIC's finiteness and opacity, marked where a parser gave them. A person's value is kept.

    `remove` goes back to people's values alone.
    """
    if remove:
        with db.computing(only=lines.FEATURES.writes):  # Without its result, later KWICs are not parsed either.
            db.execute("DELETE FROM detail.automatic_feature")
            db.execute("DELETE FROM result WHERE stage = ?", lines.FEATURES.name)
        rows = db.sql("FROM detail.kwic_predictor ORDER BY lemma, natural_key(kwic_id)")
        return Answer(rows, ["The automatic features are gone. Only people's values count now."])
    rows = lines.features(db, parser=parser)
    return Answer(rows, note_of(db, lines.FEATURES).splitlines())


def _variance_notes(db: Database) -> list[str]:
    notes = []
    for row in db.records("FROM detail.lemma_variance WHERE share IS NOT NULL ORDER BY response DESC"):
        unit = "single KWICs" if row["response"] == "rivalry" else "the pairs' means"
        interval = "" if row["low"] is None else f" ({row['low']:.1%} to {row['high']:.1%})"
        notes.append(
            f"Of the variance in rivalry over {unit}, {row['share']:.1%} lies between lemmas{interval}, "
            "beyond what chance puts there."
        )
    return notes
