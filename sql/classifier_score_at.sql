-- The rows of classifier_score when the lexical and encoder models abstain so as to keep a precision (0 to 1).
CREATE MACRO classifier_score_at(asked) AS TABLE
WITH answer AS (
    SELECT model, seed, lemma, pattern_id,
        CASE WHEN coalesce(safe_precision >= asked, true) THEN predicted_pattern END AS given
    FROM detail.test_prediction
), by_pattern AS (
    SELECT model, seed, lemma, n_lines, n_right, coalesce(n_given, 0) AS n_given
    FROM (
        SELECT model, seed, lemma, pattern_id, count(*) AS n_lines, count(*) FILTER (given = pattern_id) AS n_right
        FROM answer GROUP BY ALL
    )
    LEFT JOIN (SELECT model, seed, lemma, given AS pattern_id, count(*) AS n_given FROM answer GROUP BY ALL)
        USING (model, seed, lemma, pattern_id)
), by_split AS (
    SELECT model, seed, lemma, count(*) AS n_patterns, sum(n_lines) AS n_test,
        sum(n_right) / nullif(min(n_answered), 0) AS micro_precision,
        sum(n_right) / sum(n_lines) AS micro_recall,
        2 * sum(n_right) / (sum(n_lines) + min(n_answered)) AS micro_f1,
        stable_mean(n_right / greatest(n_given, 1)) AS macro_precision,
        stable_mean(n_right / n_lines) AS macro_recall,
        stable_mean(2 * n_right / (n_lines + n_given)) AS macro_f1
    FROM by_pattern
    JOIN (SELECT model, seed, lemma, count(given) AS n_answered FROM answer GROUP BY ALL) USING (model, seed, lemma)
    GROUP BY model, seed, lemma
), by_lemma AS (
    SELECT model, lemma, stable_mean(COLUMNS('^(n|micro|macro)_')) FROM by_split GROUP BY model, lemma
), score AS (
    SELECT model, lemma, stable_mean(COLUMNS('^(n|micro|macro)_'))
    FROM by_lemma GROUP BY GROUPING SETS ((model, lemma), (model))
)
SELECT score.*, score.micro_f1 - majority.micro_f1 AS micro_gain, score.macro_f1 - majority.macro_f1 AS macro_gain
FROM score JOIN score AS majority ON majority.model = 'majority' AND majority.lemma IS NOT DISTINCT FROM score.lemma;
