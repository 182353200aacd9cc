-- One row per pair of patterns and annotator who sways it, from some numbered items and their rows of detail.swing:
-- how the counts of KWICs that both fit and that either fits would change without that annotator.
CREATE MACRO detail.pair_shift(items, swings) AS TABLE
WITH swung AS MATERIALIZED (
    FROM query_table(swings) WHERE fit_shift <> 0
),
paired AS (
    SELECT
        a.annotator,
        least(a.place, b.place) AS place_a,
        greatest(a.place, b.place) AS place_b,
        a.with_it AS a_with,
        a.without_it AS a_without,
        b.appropriateness AS b_with,
        coalesce(b_swung.without_it, b_with) AS b_without
    FROM swung AS a
    JOIN (FROM query_table(items)) AS b USING (line)
    LEFT JOIN swung AS b_swung ON b_swung.place = b.place AND b_swung.line = a.line AND b_swung.annotator = a.annotator
    WHERE b_swung.place IS NULL OR a.place < b.place  -- Where both swing, count the pair once.
)
SELECT
    place_a,
    place_b,
    annotator,
    sum(
        (detail.rivalry_of(a_without, b_without) >= fit)::INTEGER - (detail.rivalry_of(a_with, b_with) >= fit)::INTEGER
    ) AS both_shift,
    sum((a_without >= fit OR b_without >= fit)::INTEGER - (a_with >= fit OR b_with >= fit)::INTEGER) AS either_shift
FROM paired
CROSS JOIN detail.threshold
GROUP BY ALL;
