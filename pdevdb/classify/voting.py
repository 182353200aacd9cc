"""The system of El Maarouf and Baisa: each context of a line votes for the patterns of the most similar known one."""

from collections.abc import Iterable
from typing import NamedTuple

from pdevdb.store import Database, quote_text

_NEIGHBOURS = 20
_WORDS_AT_ONCE = 200  # bounds the memory that pairing words with all their neighbours takes


class Vote(NamedTuple):
    """`pattern` is None if the best one falls short of minscore or mindiff."""

    pattern: str | None
    runner_up: str | None
    score: float


NO_VOTE = Vote(None, None, 0.0)


def compute_associations(db: Database) -> None:
    """Fill the table association by the paper's equation 2."""
    db.execute("""
        INSERT INTO detail.association
        FROM (
            SELECT word, relation, collocate,
                log2(frequency * sum(frequency) OVER ()
                    / (sum(frequency) OVER (PARTITION BY word, relation) * sum(frequency) OVER (PARTITION BY collocate))
                ) * ln(frequency + 1) AS score
            FROM detail.triple
        )
        WHERE score > 0
        ORDER BY word, relation, collocate
    """)


def compute_thesaurus(db: Database) -> None:
    verbs = db.arrays("SELECT DISTINCT lower(headword(lemma)) AS verb FROM detail.tagged_line")["verb"]
    repeated = db.arrays(
        "SELECT collocate FROM detail.line_context GROUP BY lemma, relation, collocate HAVING count(*) > 1"
    )
    words = sorted({*verbs, *repeated["collocate"]})
    for first in range(0, len(words), _WORDS_AT_ONCE):
        batch = _constants(words[first : first + _WORDS_AT_ONCE])
        db.execute(f"""
            INSERT INTO detail.thesaurus
            FROM detail.word_similarity WHERE word IN {batch} AND neighbour <> word
            QUALIFY row_number() OVER (PARTITION BY word ORDER BY similarity DESC, neighbour) <= {_NEIGHBOURS}
            ORDER BY word, similarity DESC, neighbour
        """)


def relate(db: Database, contexts: str) -> None:
    """Prepare for `vote`: find how similar each collocate in the table `contexts` is to those of the tagged lines."""
    db.execute(f"""
        CREATE OR REPLACE TEMP TABLE compared AS
        SELECT DISTINCT new.collocate AS word, known.collocate AS neighbour, 0::DOUBLE AS similarity
        FROM (SELECT DISTINCT lemma, relation, collocate FROM {contexts}) AS new
        JOIN (SELECT lemma, relation, collocate FROM detail.line_context GROUP BY ALL HAVING count(*) > 1) AS known
            USING (lemma, relation)
    """)
    words = db.arrays("SELECT DISTINCT word FROM compared")["word"]
    neighbours = db.arrays("SELECT DISTINCT neighbour FROM compared")["neighbour"]
    if len(words):
        db.execute(f"""
            UPDATE compared SET similarity = found.similarity
            FROM (
                FROM detail.word_similarity WHERE word IN {_constants(words)} AND neighbour IN {_constants(neighbours)}
            ) AS found
            WHERE compared.word = found.word AND compared.neighbour = found.neighbour
        """)
    db.execute("UPDATE compared SET similarity = 1 WHERE word = neighbour")  # even one that the corpus lacks


def vote(db: Database, training: str, contexts: str, minscore: float, mindiff: float) -> dict[tuple[str, str], Vote]:
    """Return equation 4 for each lemma and kwic_id in `contexts`. Both tables have line_context's columns."""
    rows = db.execute(
        f"""
        WITH known AS (
            SELECT lemma, relation, collocate AS neighbour, pattern_id,
                sum(count(*)) OVER (PARTITION BY lemma, relation, collocate) AS n_lines, count(*) / n_lines AS share
            FROM {training}
            GROUP BY lemma, relation, collocate, pattern_id
        ), by_context AS (
            SELECT lemma, relation, word AS collocate, pattern_id, max(similarity * share) AS score
            FROM (SELECT DISTINCT lemma, relation, collocate AS word FROM {contexts})
            JOIN compared USING (word)
            JOIN known USING (lemma, relation, neighbour)
            WHERE n_lines > 1 AND similarity > 0
            GROUP BY ALL
        ), by_pattern AS (
            SELECT lemma, kwic_id, by_context.pattern_id, round(stable_sum(score), 9) AS score
            FROM {contexts} JOIN by_context USING (lemma, relation, collocate)
            GROUP BY ALL
        ), ranked AS (
            SELECT lemma, kwic_id,
                list(pattern_id ORDER BY score DESC, pattern_id) AS patterns, list(score ORDER BY score DESC) AS scores
            FROM by_pattern GROUP BY ALL
        )
        SELECT lemma, kwic_id,
            CASE WHEN scores[1] >= ? AND round(scores[1] - coalesce(scores[2], 0), 9) >= ? THEN patterns[1] END,
            patterns[2], scores[1]
        FROM ranked
        """,
        minscore,
        mindiff,
    ).fetchall()
    return {(lemma, kwic_id): Vote(*result) for lemma, kwic_id, *result in rows}


def _constants(words: Iterable[str]) -> str:
    """Return the words as an SQL list. Only constants narrow word_similarity before it pairs up the words."""
    return f"({', '.join(map(quote_text, words))})"
