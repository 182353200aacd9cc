"""A lemma's concordance, and what it shows."""

from pdevdb.store import Database, Rows
from pdevdb.store.lookup import find_lemma


def sketch(db: Database, lemma: str, *, top: int = 5) -> Rows:
    """Each pattern's most typical collocates in each relation: frequent with it, and rare with the verb's others."""
    from pdevdb.classify.parses import parse_tagged_lines

    lemma = find_lemma(db, lemma)
    parse_tagged_lines(db, lemma)
    return db.sql(
        """
        SELECT pattern_id, relation, sum(n_lines)::BIGINT AS n_lines,
            list(format('{} ({})', collocate, n_lines) ORDER BY n_lines * share DESC, collocate)[:$2]
                .array_to_string(', ') AS collocates
        FROM detail.pattern_collocate WHERE lemma = $1
        GROUP BY pattern_id, relation
        -- Relations far rarer than the pattern's commonest are mostly the parser's slips.
        QUALIFY 10 * sum(n_lines) >= max(sum(n_lines)) OVER (PARTITION BY pattern_id)
        ORDER BY natural_key(pattern_id), sum(n_lines) DESC, relation
        """,
        lemma,
        top,
    )
