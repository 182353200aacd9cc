-- One row per pattern id in use, whatever its lemma, with its place in natural order.
-- Comparing places is much quicker than comparing natural_key() on every row.
CREATE VIEW detail.pattern_order AS
SELECT
    pattern_id,
    row_number() OVER (ORDER BY natural_key(pattern_id))::INTEGER AS place  --: Lower for an id that comes earlier.
FROM (SELECT pattern_id FROM pattern UNION SELECT DISTINCT pattern_id FROM rating);
