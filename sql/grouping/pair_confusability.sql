-- One row per pair of patterns and source of evidence: how hard the study's own lines show the two to be to tell apart.
-- For annotators and the classifier, it is the confusions between the two over those that chance would give (1 - kappa).
-- For ratings, it is conditional rivalry, put on the same scale.
CREATE VIEW detail.pair_confusability AS
WITH chosen AS (
    SELECT lemma, kwic_id, pattern_id, count(*) AS n
    FROM detail.included_best_pattern
    SEMI JOIN (
        SELECT lemma, kwic_id FROM detail.included_best_pattern GROUP BY ALL HAVING min(annotator) <> max(annotator)
    ) USING (lemma, kwic_id)
    GROUP BY ALL
),
predicted AS MATERIALIZED (
    SELECT lemma, pattern_id, predicted_pattern
    FROM detail.held_out_prediction JOIN detail.line_tag USING (lemma, kwic_id)
),
agreed AS (
    SELECT 'annotators' AS source, lemma, pattern_id, sum(n * (n - 1) / 2) AS n_agreed, stable_sum(share) AS n_lines
    FROM (SELECT *, n / sum(n) OVER (PARTITION BY lemma, kwic_id) AS share FROM chosen)
    GROUP BY ALL
    UNION ALL
    SELECT 'classifier', lemma, pattern_id, count(*) FILTER (pattern_id = predicted_pattern), count(*)
    FROM predicted
    GROUP BY ALL
),
side AS MATERIALIZED (SELECT *, natural_key(pattern_id) AS key FROM agreed SEMI JOIN pattern USING (lemma, pattern_id)),
confused AS (
    SELECT 'annotators' AS source, lemma, pattern_a AS one, pattern_b AS other, n_confusions FROM pattern_confusion
    UNION ALL
    SELECT 'classifier', lemma, pattern_id, predicted_pattern, count(*) FROM predicted GROUP BY ALL
),
counted AS (
    SELECT
        a.source,
        a.lemma,
        a.pattern_id AS pattern_a,
        b.pattern_id AS pattern_b,
        coalesce(forth.n_confusions, 0) + coalesce(back.n_confusions, 0) AS n_split,
        2 * a.n_agreed + n_split AS times_a,
        2 * b.n_agreed + n_split AS times_b,
        least(a.n_lines, b.n_lines) AS n_lines
    FROM side AS a
    JOIN side AS b ON b.source = a.source AND b.lemma = a.lemma AND a.key < b.key
    LEFT JOIN confused AS forth ON forth.source = a.source AND forth.lemma = a.lemma
        AND forth.one = a.pattern_id AND forth.other = b.pattern_id
    LEFT JOIN confused AS back ON back.source = a.source AND back.lemma = a.lemma
        AND back.one = b.pattern_id AND back.other = a.pattern_id
)
SELECT
    lemma,
    pattern_a,
    pattern_b,
    source,  --: annotators (their best-pattern choices), classifier (on lines that it did not learn from) or ratings.
    least(n_split * (times_a + times_b) / (times_a * times_b), 1)::DOUBLE
        AS confusability,  --: From 0, always told apart, to 1, never.
    n_lines::DOUBLE AS n_lines  --: The lines behind it: those of the rarer pattern or, for ratings, those either fits.
FROM counted
WHERE times_a > 0 AND times_b > 0
UNION ALL
SELECT lemma, pattern_a, pattern_b, 'ratings', (conditional_rivalry - 3) / 18, n_both + n_only_a + n_only_b
FROM rival_pair
WHERE conditional_rivalry IS NOT NULL;
