-- One row per model and measure: its mean score on lemmas that it never saw, and its lead over the frequency baseline.
-- A study with other parts of speech also has rows for its verbs alone. `pdevdb regress --compare` fills it.
CREATE VIEW model_comparison AS
WITH paired AS (
    SELECT own.*, own.score - baseline.score AS gain
    FROM detail.model_score AS own
    LEFT JOIN (SELECT * FROM detail.model_score WHERE model = 'frequency') AS baseline USING (measure, lemma, n_pairs)
),
grouped AS (
    SELECT 'all' AS lemmas, * FROM paired
    UNION ALL
    SELECT 'verbs', * FROM paired WHERE is_verb(lemma) AND EXISTS (SELECT 1 FROM paired WHERE NOT is_verb(lemma))
),
summed AS (
    SELECT
        lemmas, measure, model, count(*) AS n, sum(n_pairs)::BIGINT AS n_pairs,
        stable_mean(score) AS mean,
        CASE measure WHEN 'competing' THEN 0 ELSE -1 END AS lowest,
        CASE WHEN count(gain) = count(*) AND model <> 'frequency' THEN stable_mean(gain) END AS mean_gain,
        CASE WHEN count(*) >= 5 THEN t_quantile(count(*) - 1) / sqrt(count(*)) END AS reach,
        round(stddev_samp(score), 10) AS spread,
        round(stddev_samp(gain), 10) AS gain_spread
    FROM grouped
    GROUP BY lemmas, measure, model
)
SELECT
    lemmas,  --: Which lemmas are averaged: all or verbs.
    measure,  --: mean_rivalry or conditional_rivalry (Spearman), or competing (average precision).
    model,  --: A distance, a linear model, a forecast, or the baseline that knows only frequency.
    n AS n_lemmas,  --: How many lemmas were scored.
    n_pairs,  --: How many pairs they have between them. A distance ranks only the pairs for which it exists.
    mean AS score,  --: The mean of the lemmas' scores.
    CASE WHEN reach IS NOT NULL THEN greatest(mean - reach * spread, lowest) END
        AS low,  --: The lower end of its 95% t interval; NULL with under five lemmas.
    CASE WHEN reach IS NOT NULL THEN least(mean + reach * spread, 1) END AS high,  --: The upper end of that interval.
    mean_gain AS gain,  --: Its lead over the baseline; NULL unless both ranked the same pairs.
    mean_gain - reach * gain_spread AS gain_low,  --: The lower end of the lead's 95% paired t interval.
    mean_gain + reach * gain_spread AS gain_high  --: The upper end of that interval.
FROM summed;
