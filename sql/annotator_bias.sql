-- One row per task and named annotator: how far their judgments lie above the others' on the same items.
-- For the task best, a judgment is 1 if they found no pattern for the KWIC and 0 if they chose one.
CREATE VIEW annotator_bias AS
WITH judgment AS (
    SELECT 'rating' AS task, lemma, kwic_id AS unit, pattern_id AS item, annotator, score FROM included_rating
    UNION ALL
    SELECT 'best', lemma, kwic_id, '', annotator, bool_and(pattern_id IN ('unclassified', 'not_this_verb'))::INTEGER
    FROM detail.included_best_pattern
    GROUP BY lemma, kwic_id, annotator
    UNION ALL
    SELECT 'entailment', lemma, concat(length(pattern_a), ':', pattern_a, pattern_b), '', annotator, mutual_entailment
    FROM detail.included_entailment
),
item AS (
    SELECT task, lemma, unit, item, count(*) AS n, sum(score) AS total FROM judgment GROUP BY ALL
),
unit AS (
    -- The ratings of one KWIC are not independent, so the error is clustered by KWIC.
    SELECT
        task,
        annotator,
        count(*) AS n_judged,
        sum(score) AS scores,
        count(*) FILTER (n > 1) AS n_shared,
        sum((round((n * score - total) / nullif(n - 1, 0), 9))::DECIMAL(18, 9)) AS gaps
    FROM judgment
    JOIN item USING (task, lemma, unit, item)
    GROUP BY task, annotator, lemma, unit
),
sums AS (
    SELECT
        task,
        annotator,
        sum(n_judged)::BIGINT AS n_items,
        round(sum(scores) / sum(n_judged), 9) AS mean,
        sum(gaps)::DOUBLE / nullif(sum(n_shared), 0) AS bias,
        count(gaps) AS k,
        sum(gaps::DOUBLE * gaps) - 2 * bias * sum(gaps * n_shared) + bias * bias * sum(n_shared * n_shared) AS squares,
        CASE WHEN k >= 5 AND squares > 1e-9 THEN t_quantile(k - 1) * sqrt(squares * k / (k - 1)) / sum(n_shared) END
            AS reach
    FROM unit
    GROUP BY task, annotator
)
SELECT
    task,  --: What was judged: rating, best or entailment.
    annotator,
    n_items,  --: How many items they judged.
    mean,  --: Their mean judgment, on the task's own scale.
    bias,  --: Their judgment less the mean of the others', on average; NULL if they share no item with anyone.
    round(bias - reach, 9) AS low,  --: The lower end of the bias's 95% interval; NULL as in agreement.
    round(bias + reach, 9) AS high  --: The upper end of that interval.
FROM sums
ANTI JOIN (SELECT annotator FROM annotator WHERE anonymous) USING (annotator);
