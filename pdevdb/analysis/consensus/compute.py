"""Fill the table consensus."""

import numpy as np

from pdevdb.analysis.agreement.arrays import Array, combined, run_numbers, runs
from pdevdb.analysis.consensus.model import Votes, fit
from pdevdb.store import Database

# Lines are numbered so that lemmas with equally many labels lie together. With one label, the model gets a second.
_NUMBER = """
    CREATE TEMP TABLE cast_vote AS FROM detail.vote;

    CREATE TEMP TABLE voted_label AS
    SELECT *, row_number() OVER (PARTITION BY lemma ORDER BY natural_key(pattern_id), pattern_id)::INTEGER - 1 AS label
    FROM (SELECT lemma, pattern_id FROM cast_vote UNION SELECT lemma, pattern_id FROM adjudication);

    CREATE TEMP TABLE voted_line AS
    SELECT *, row_number() OVER (ORDER BY n_labels, lemma, kwic_id)::INTEGER - 1 AS line
    FROM (SELECT DISTINCT lemma, kwic_id, basis FROM cast_vote)
    JOIN (
        SELECT lemma, greatest(count(*), 2) AS n_labels, row_number() OVER (ORDER BY lemma) AS entry
        FROM voted_label GROUP BY lemma
    ) USING (lemma)
"""
_VOTES = """
    SELECT line, label, voter FROM cast_vote
    JOIN voted_line USING (lemma, kwic_id)
    JOIN voted_label USING (lemma, pattern_id)
    JOIN (
        SELECT annotator, row_number() OVER (ORDER BY annotator)::INTEGER - 1 AS voter
        FROM (SELECT DISTINCT annotator FROM cast_vote)
    ) USING (annotator)
"""
_UNNAMED = """
    SELECT annotator IN (SELECT annotator FROM annotator WHERE anonymous) AS is_unnamed
    FROM (SELECT DISTINCT annotator FROM cast_vote) ORDER BY annotator
"""
_LINES = """
    SELECT n_labels, entry, coalesce(label, -1) AS decided FROM voted_line
    LEFT JOIN adjudication USING (lemma, kwic_id)
    LEFT JOIN voted_label USING (lemma, pattern_id)
    ORDER BY line
"""
_INSERT = """
    INSERT INTO consensus BY NAME
    SELECT own.lemma, kwic_id, first.pattern_id, second.pattern_id AS runner_up, n_annotators, n_votes,
        CASE
            WHEN is_decided THEN 1
            WHEN max(n_annotators) OVER (PARTITION BY own.lemma) > 1 THEN round(probability, 9)
        END AS probability,
        CASE WHEN is_decided THEN 'adjudication' ELSE basis END AS basis
    FROM likeliest
    JOIN voted_line AS own USING (line)
    JOIN voted_label AS first ON first.lemma = own.lemma AND first.label = best
    LEFT JOIN voted_label AS second ON second.lemma = own.lemma AND second.label = next_best
"""
_DECIDED_WITHOUT_VOTES = """
    INSERT INTO consensus BY NAME
    SELECT lemma, kwic_id, pattern_id, 1 AS probability, 0 AS n_annotators, 0 AS n_votes, 'adjudication' AS basis
    FROM adjudication ANTI JOIN voted_line USING (lemma, kwic_id)
"""


def compute(db: Database) -> None:
    db.execute(_NUMBER)
    all_votes = _read_votes(db)
    if all_votes:
        found = list(map(_likeliest, all_votes, fit(all_votes)))
        columns = {name: np.concatenate([part[name] for part in found]) for name in found[0]}
        columns["line"] = np.arange(len(columns["best"]))
        with db.registered("likeliest", columns):
            db.execute(_INSERT)
    db.execute(_DECIDED_WITHOUT_VOTES)
    db.execute("DROP TABLE cast_vote; DROP TABLE voted_label; DROP TABLE voted_line")


def _read_votes(db: Database) -> list[Votes]:
    """Return the votes, in an order that does not depend on how they were stored."""
    line, label, voter = db.arrays(_VOTES).values()
    if not len(line):
        return []
    order = np.argsort(combined(line, voter, label))
    line, label, voter = line[order], label[order], voter[order]
    # Raters without names cannot be told apart, so the model takes them for one annotator.
    [is_unnamed] = db.arrays(_UNNAMED).values()
    annotator = np.where(is_unnamed[voter], is_unnamed.argmax(), voter)
    ballot = run_numbers(combined(line, voter))
    share = 1 / np.bincount(ballot)[ballot]

    n_labels, entry, decided = db.arrays(_LINES).values()
    all_votes = []
    for start, size in zip(*runs(n_labels), strict=True):
        lines = slice(start, start + size)
        rows = slice(*np.searchsorted(line, [start, start + size]))
        of_votes = line[rows] - start, annotator[rows], label[rows], share[rows]
        all_votes.append(Votes(int(n_labels[start]), *of_votes, run_numbers(entry[lines]), decided[lines]))
    return all_votes


def _likeliest(votes: Votes, probabilities: Array) -> dict[str, Array]:
    """Return each line's two likeliest labels, of those that someone chose or decided on."""
    lines = np.arange(len(probabilities))
    is_decided = votes.decided >= 0
    chosen = np.full_like(probabilities, -1)
    chosen[votes.line, votes.label] = probabilities[votes.line, votes.label]
    best = np.where(is_decided, votes.decided, chosen.argmax(axis=1))
    chosen[lines, best] = -1
    has_rival = (chosen.max(axis=1) >= 0) & ~is_decided
    return {
        "best": best,
        "next_best": np.where(has_rival, chosen.argmax(axis=1), -1),
        "probability": probabilities[lines, best],
        "is_decided": is_decided,
        "n_annotators": np.bincount(votes.line, votes.share).round(),
        "n_votes": np.bincount(votes.line, votes.label == best[votes.line]),
    }
