-- One row per number of raters: how reliable the mean of that many ratings of a pattern on a KWIC would be.
-- Reliability is the share of that mean's variance that other raters would reproduce, from 0 to 1.
-- It is empty until `regress --show reliability` has run, and where no item has two ratings.
CREATE VIEW detail.reliability AS
WITH parts AS (
    SELECT
        sum(variance) FILTER (component IN ('lemma', 'pattern', 'KWIC', 'pattern on KWIC')) AS of_items,
        sum(variance) FILTER (component IN ('KWIC', 'pattern on KWIC')) AS of_kwics,
        sum(variance) FILTER (component IN ('annotator', 'residual')) AS noise
    FROM detail.variance_component
    WHERE model = 'ratings'
    HAVING max(n_levels) > max(n_levels) FILTER (component = 'pattern on KWIC')
)
SELECT
    n_raters,  --: How many people rate each item.
    of_items / nullif(of_items + noise / n_raters, 0) AS reliability,  --: Over all patterns and KWICs.
    of_kwics / nullif(of_kwics + noise / n_raters, 0)
        AS within_pattern  --: Over the KWICs of one pattern. This gives no credit for knowing which patterns are common.
FROM parts
CROSS JOIN range(1, 21) AS counts (n_raters);
