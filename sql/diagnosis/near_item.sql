-- Those of some numbered items that one rating might sway. Most are too far from both thresholds to need trying:
-- without one rating, the mean moves by sd / sqrt(n) at most and the sd by less than itself, so on a scale of 1 to 7
-- the appropriateness moves by under (3 / sqrt(n) + 0.3) sd.
CREATE MACRO detail.near_item(items) AS TABLE
WITH measured AS (
    SELECT
        *,
        6 * sqrt(greatest(n * squares - total * total, 0) / (n * (n - 1))) / (scale_max - scale_min) AS sd,
        least(abs(appropriateness - fit), abs(appropriateness - cover)) AS margin
    FROM query_table(items)
    CROSS JOIN study
    CROSS JOIN detail.threshold
    WHERE n > 1
)
SELECT lemma, kwic_id, pattern_id, line, place, n, total, squares, appropriateness
FROM measured
WHERE margin <= (3 / sqrt(n) + 0.3) * sd + 1e-6;
