-- One row per pattern id that has ratings, with its place among those in natural order. It is detail.pattern_order
-- without the ids of a large dictionary, which are slow to sort.
CREATE VIEW detail.rated_order AS
SELECT
    pattern_id,
    row_number() OVER (ORDER BY natural_key(pattern_id))::INTEGER AS place  --: Lower for an id that comes earlier.
FROM (SELECT DISTINCT pattern_id FROM rating);
