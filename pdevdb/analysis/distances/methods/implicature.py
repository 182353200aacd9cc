"""The distance between two patterns' implicatures, by a sentence encoder: 1 - (cosine + 1) / 2."""

from pdevdb.analysis.distances.stages import method_stage
from pdevdb.analysis.lines.stages import ENCODED, MEANING_SOURCES, MEANING_VECTORS
from pdevdb.common.errors import PdevdbError
from pdevdb.store import Database


def compute(db: Database) -> None:
    if not db.value("SELECT count(implicature) FROM pattern"):
        raise PdevdbError("The study has no implicatures", "Load a dictionary that has them.")
    db.execute("""
        INSERT INTO pattern_distance BY NAME
        WITH encoded AS (
            FROM detail.pattern_meaning JOIN detail.meaning_vector USING (text) WHERE source = 'implicature'
        )
        SELECT 'implicature' AS method, pair.*, abs(1 - list_cosine_similarity(a.vector, b.vector)) / 2 AS distance
        FROM detail.pattern_pair AS pair
        LEFT JOIN encoded AS a ON (a.lemma, a.pattern_id) = (pair.lemma, pattern_a)
        LEFT JOIN encoded AS b ON (b.lemma, b.pattern_id) = (pair.lemma, pattern_b)
    """)


STAGE = method_stage("implicature", compute, reads=(*MEANING_SOURCES, ENCODED), needs=(MEANING_VECTORS,))
