-- One row per KWIC and pattern that was rated: how well the pattern describes the KWIC, from 3 to 21.
-- Ratings are mapped onto 1 to 7; then it is 3 * mean - sd / 3.5, which for three ratings is the formula of
-- Cinková and Hlávka, section 4.1.
CREATE VIEW appropriateness AS
WITH sums AS (
    -- Sums of whole scores are exact, so the order of the rows cannot move a value across a threshold.
    SELECT lemma, kwic_id, pattern_id, count(*) AS n, sum(score) AS total, sum(score * score) AS squares
    FROM included_rating
    GROUP BY ALL
)
SELECT
    lemma,
    kwic_id,
    pattern_id,
    n AS n_ratings,  --: How many annotators rated it.
    3 + 18 * (total - n * scale_min) / (n * (scale_max - scale_min))
        - 6 * sqrt(greatest(n * squares - total * total, 0) / greatest(n * (n - 1), 1)) / (scale_max - scale_min) / 3.5
        AS appropriateness  --: High when the ratings are high and agree.
FROM sums
CROSS JOIN study;
