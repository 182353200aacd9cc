-- One row per item, which is a KWIC and a pattern that was rated on it. `sums` names some rows of detail.rating_sum.
-- Each gains its appropriateness, and numbers for its lemma, its KWIC (line) and its pattern (place, in natural order).
-- Joining and grouping by numbers takes under half the time that text does.
CREATE MACRO detail.numbered_item(sums) AS TABLE
WITH item AS MATERIALIZED (
    FROM query_table(sums)
),
lines AS (
    SELECT *, (row_number() OVER ())::INTEGER AS line FROM (SELECT DISTINCT lemma, kwic_id FROM item)
),
places AS (
    SELECT
        *,
        (dense_rank() OVER (ORDER BY lemma))::INTEGER AS lemma_number,
        (row_number() OVER (ORDER BY lemma, natural_key(pattern_id)))::INTEGER AS place
    FROM (SELECT DISTINCT lemma, pattern_id FROM item)
)
SELECT
    item.*, lemma_number, line, place,
    detail.appropriateness_of(n, total, squares, scale_min, scale_max) AS appropriateness
FROM item
LEFT JOIN lines USING (lemma, kwic_id)  -- Inner joins would let DuckDB pair every line with every place first.
LEFT JOIN places USING (lemma, pattern_id)
CROSS JOIN study;

-- The rows of the view rivalry with numbers for their ids. `items` names a table of rows of detail.numbered_item.
CREATE MACRO detail.numbered_rivalry(items) AS TABLE
WITH numbered AS NOT MATERIALIZED (
    SELECT lemma_number AS lemma, line AS kwic_id, place AS pattern_id, place, appropriateness FROM query_table(items)
)
SELECT
    lemma AS lemma_number, kwic_id AS line, pattern_a AS place_a, pattern_b AS place_b,
    appropriateness_a, appropriateness_b, rivalry
FROM detail.rivalry_among('numbered');

-- One row per pattern in a table of rows of detail.numbered_item, with its place.
CREATE MACRO detail.numbered_pattern(items) AS TABLE
SELECT place, any_value(lemma) AS lemma, any_value(pattern_id) AS pattern_id FROM query_table(items) GROUP BY place;
