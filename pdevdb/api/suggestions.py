"""The classifier's help with a study's own untagged lines."""

from functools import partial

from pdevdb import classify
from pdevdb.analysis.diagnosis.names import names_by_lemma
from pdevdb.api.answer import Answer
from pdevdb.classify.stages import PREDICTIONS
from pdevdb.classify.suggestions import open_pool, present_tags
from pdevdb.common.wording import counted
from pdevdb.output.pages.briefs import named_rows
from pdevdb.store import Database
from pdevdb.store.results import note_of

# A page holds what open_pool returns, and calls its `suggest` with the present tags after each one.
__all__ = ["open_pool", "predict_untagged", "present_tags"]

_MOST_LEMMAS_IN_NOTES = 5
_CHOSEN = "lemma IN (SELECT unnest($1::VARCHAR[]))"
_BY_USE = "lemma, percent DESC, natural_key(pattern_id)"
_LINES = f"""
    SELECT kwic_id, reference, lemma,
        CASE WHEN safe_precision >= $2 THEN predicted_pattern END AS predicted_pattern,
        confidence,
        CASE WHEN safe_precision >= $2 THEN runner_up END AS runner_up,
        trim(line.text[:line.target_start]) AS "left",
        line.text[line.target_start + 1 : line.target_end] AS node,
        trim(line.text[line.target_end + 1:]) AS "right"
    FROM detail.predicted_tag JOIN detail.located_line AS line USING (lemma, kwic_id) JOIN kwic USING (lemma, kwic_id)
    WHERE {_CHOSEN} ORDER BY lemma, natural_key(kwic_id)
"""
_SHARES = f"""
    SELECT lemma, pattern_id, round(share.percent, 1) AS percent,
        floor(10 * low) / 10 AS low, ceil(10 * high) / 10 AS high,
        coalesce(n_tagged, 0) AS n_tagged, coalesce(n_predicted, 0) AS n_predicted, definition, implicature
    FROM detail.estimated_share AS share
    LEFT JOIN pattern USING (lemma, pattern_id)
    LEFT JOIN (SELECT lemma, pattern_id, count(*) AS n_tagged FROM detail.line_tag GROUP BY ALL)
        USING (lemma, pattern_id)
    LEFT JOIN (
        SELECT lemma, predicted_pattern AS pattern_id, count(*) AS n_predicted
        FROM detail.predicted_tag WHERE safe_precision >= $2 GROUP BY ALL
    ) USING (lemma, pattern_id)
    WHERE {_CHOSEN} ORDER BY lemma, natural_key(pattern_id)
"""


def predict_untagged(
    db: Database, lemma: str | None = None, *, precision: float = 0, percent: bool = False, encoder: str | None = None
) -> Answer:
    """A guess for each untagged line of the lemma, or of all that have tags; or with `percent`, the shares."""
    classify.check_precision(precision)
    if lemma:
        lemmas = [classify.tagged_lemma(db, lemma)]
    else:
        classify.require_tags(db)
        lemmas = list(db.arrays("SELECT DISTINCT lemma FROM detail.tagged_line ORDER BY lemma")["lemma"])
    classify.predict_untagged(db, lemmas, encoder=encoder)
    notes = [note_of(db, PREDICTIONS), *_line_notes(db, lemmas, precision)]
    if not percent and len(lemmas) <= _MOST_LEMMAS_IN_NOTES:
        notes += _share_notes(db, lemmas)
    if percent or len(lemmas) <= _MOST_LEMMAS_IN_NOTES:
        notes.append(
            "The 95% intervals allow for the classifier's errors, and for tagged lines that were picked by their text."
            " They can be too narrow if lines were hunted out pattern by pattern: `lines --next` picks safely."
        )
    rows = db.sql(_SHARES if percent else _LINES, lemmas, precision)
    shown = rows.order(_BY_USE) if percent else rows
    return Answer(rows, notes, brief=partial(named_rows, db, shown))


def _line_notes(db: Database, lemmas: list[str], precision: float) -> list[str]:
    query = f"""
        SELECT count(*), count(tag.kwic_id), count(safe_precision), count(*) FILTER (safe_precision >= $2)
        FROM kwic
        LEFT JOIN detail.line_tag AS tag USING (lemma, kwic_id)
        LEFT JOIN detail.predicted_tag USING (lemma, kwic_id)
        WHERE {_CHOSEN}
    """
    [(n_kwics, n_tagged, n_read, n_predicted)] = db.execute(query, lemmas, precision).fetchall()
    outcomes = {
        "tagged by people, and kept": n_tagged,
        "predicted": n_predicted,
        "left untagged": n_read - n_predicted,
        "without a text or a target word": n_kwics - n_tagged - n_read,
    }
    notes = ["Lines: " + "; ".join(f"{n:,} {outcome}" for outcome, n in outcomes.items() if n) + "."]
    if n_read:
        notes.append(f"Stored in detail.predicted_tag, apart from people's tags: {counted(n_read, 'prediction')}.")
    return notes


def _share_notes(db: Database, lemmas: list[str]) -> list[str]:
    shares: dict[str, list[str]] = {}
    names = names_by_lemma(db, lemmas)
    for row in db.sql(_SHARES, lemmas, 0).order(_BY_USE).to_dicts():
        name = names[row["lemma"]].whole(row["pattern_id"])
        share = f"{name}: {row['percent']:g}% ({row['low']:g} to {row['high']:g})"
        shares.setdefault(row["lemma"], []).append(share)
    return [f"Percentages of {lemma}, by pattern. {'; '.join(own)}." for lemma, own in shares.items()]
