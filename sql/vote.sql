-- One row per pattern that an annotator put first for a KWIC. In a lemma without best-pattern choices, the patterns
-- that they rated highest stand in. That needs their rating of every pattern that anyone rated on the KWIC, and is
-- unclassified if they gave them all the lowest.
CREATE VIEW detail.vote AS
WITH score AS (
    FROM included_rating WHERE lemma NOT IN (SELECT lemma FROM detail.included_best_pattern)
),
own AS (
    SELECT lemma, kwic_id, annotator, max(score) AS score, count(*) AS n_patterns FROM score GROUP BY ALL
),
line AS (
    SELECT lemma, kwic_id, count(DISTINCT pattern_id) AS n_patterns FROM score GROUP BY ALL
)
SELECT
    lemma,
    kwic_id,
    annotator,
    pattern_id,  --: The pattern; or unclassified (no pattern fits), or not_this_verb.
    'choices' AS basis  --: What it comes from: choices or ratings.
FROM detail.included_best_pattern
UNION ALL
SELECT DISTINCT lemma, kwic_id, annotator, CASE WHEN score > scale_min THEN pattern_id ELSE 'unclassified' END, 'ratings'
FROM own
JOIN line USING (lemma, kwic_id, n_patterns)
JOIN score USING (lemma, kwic_id, annotator, score)
CROSS JOIN study;
