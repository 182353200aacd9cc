-- The rivalry of two patterns on a KWIC, from their appropriateness. Cinková and Hlávka, section 4.2.
CREATE MACRO detail.rivalry_of(a, b) AS least(a, b);

-- The rows of the view rivalry, from the table that `items` names. It has lemma, kwic_id, pattern_id, appropriateness,
-- and each pattern's place in natural order. The ids may be of any type.
CREATE MACRO detail.rivalry_among(items) AS TABLE
SELECT
    a.lemma,
    a.kwic_id,
    a.pattern_id AS pattern_a,
    b.pattern_id AS pattern_b,
    a.appropriateness AS appropriateness_a,
    b.appropriateness AS appropriateness_b,
    detail.rivalry_of(a.appropriateness, b.appropriateness) AS rivalry
FROM (FROM query_table(items)) AS a  -- DuckDB 1.1 ignores an alias on query_table itself.
JOIN (FROM query_table(items)) AS b ON a.lemma = b.lemma AND a.kwic_id = b.kwic_id AND a.place < b.place;

-- One row per KWIC and pair of patterns that were both rated on it: how hard the two compete for that KWIC.
CREATE VIEW rivalry AS
WITH placed AS (
    SELECT lemma, kwic_id, pattern_id, appropriateness, place
    FROM appropriateness
    JOIN detail.rated_order USING (pattern_id)
)
SELECT
    lemma,
    kwic_id,
    pattern_a,
    pattern_b,
    appropriateness_a,  --: The appropriateness of the first pattern.
    appropriateness_b,  --: The appropriateness of the second pattern.
    rivalry  --: The lower of the two, from 3 to 21.
FROM detail.rivalry_among('placed');
