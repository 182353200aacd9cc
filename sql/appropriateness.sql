-- The appropriateness of n ratings with this sum and sum of squares, on a scale from low to high. They are mapped onto
-- 1 to 7; then it is 3 * mean - sd / 3.5, which for three ratings is the formula of Cinková and Hlávka, section 4.1.
CREATE MACRO detail.appropriateness_of(n, total, squares, low, high) AS
    3 + 18 * (total - n * low) / (n * (high - low))
        - 6 * sqrt(greatest(n * squares - total * total, 0) / greatest(n * (n - 1), 1)) / (high - low) / 3.5;

-- One row per KWIC and pattern that was rated: how well the pattern describes the KWIC, from 3 to 21.
CREATE VIEW appropriateness AS
SELECT
    lemma,
    kwic_id,
    pattern_id,
    n AS n_ratings,  --: How many annotators rated it.
    detail.appropriateness_of(n, total, squares, scale_min, scale_max)
        AS appropriateness  --: High when the ratings are high and agree.
FROM detail.rating_sum
CROSS JOIN study;
