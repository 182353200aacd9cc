"""The views `appropriateness` and `rivalry` keyed by numbers, on which the join of every two patterns is quickest."""

from pdevdb.store import Database

LOWEST, HIGHEST = 3, 21  # the ends of both measures
# The tables behind those views.
RATINGS = ("rating", "annotator", "study(scale_min, scale_max)")

_TABLES = """
    CREATE OR REPLACE TEMP TABLE rated_kwic AS
    SELECT *, dense_rank() OVER (ORDER BY lemma)::INTEGER - 1 AS entry, row_number() OVER ()::INTEGER AS line
    FROM (SELECT DISTINCT lemma, kwic_id FROM included_rating);

    CREATE OR REPLACE TEMP TABLE rated_entry AS SELECT DISTINCT entry, lemma FROM rated_kwic;

    CREATE OR REPLACE TEMP TABLE rated_place AS
    SELECT *, row_number() OVER (ORDER BY natural_key(pattern_id))::INTEGER AS place
    FROM (SELECT DISTINCT pattern_id FROM included_rating);

    CREATE OR REPLACE TEMP TABLE rated AS
    SELECT entry, line, place, appropriateness
    FROM appropriateness JOIN rated_kwic USING (lemma, kwic_id) JOIN rated_place USING (pattern_id)
"""


def number_ratings(db: Database) -> None:
    """Make the temporary table `rated`, in which an `entry` is a lemma, a `line` a KWIC and a `place` a pattern id."""
    db.shared(_create_tables, reads=RATINGS)


def rivalry_among(rated: str) -> str:
    """SQL for each two patterns on a line. `rated` is that table with any further columns, which come from side a."""
    return f"""(
        SELECT a.* RENAME (place AS place_a, appropriateness AS appropriateness_a),
            b.place AS place_b, b.appropriateness AS appropriateness_b,
            least(a.appropriateness, b.appropriateness) AS rivalry
        FROM {rated} AS a JOIN rated AS b ON a.line = b.line AND a.place < b.place
    )"""


def with_pair_names(pairs: str) -> str:
    """SQL that adds lemma, pattern_a and pattern_b to rows with entry, place_a and place_b."""
    return f"""(
        SELECT pairs.*, lemma, a.pattern_id AS pattern_a, b.pattern_id AS pattern_b
        FROM {pairs} AS pairs JOIN rated_entry USING (entry)
        JOIN rated_place AS a ON a.place = place_a JOIN rated_place AS b ON b.place = place_b
    )"""


def _create_tables(db: Database) -> None:
    db.execute(_TABLES)
