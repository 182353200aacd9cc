-- One row per KWIC and pattern that was rated: the sums behind its appropriateness.
-- Sums of whole scores are exact, so the order of the rows cannot move a value across a threshold.
CREATE VIEW detail.rating_sum AS
SELECT
    lemma,
    kwic_id,
    pattern_id,
    count(*) AS n,  --: How many annotators rated it.
    sum(score) AS total,  --: The sum of their ratings.
    sum(score * score) AS squares  --: The sum of the ratings' squares.
FROM included_rating
GROUP BY ALL;
