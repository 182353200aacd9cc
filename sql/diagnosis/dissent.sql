-- One row per lemma, task and annotator, for a range of lemmas: how often their judgment met another's of the same
-- item, and how far the two differed in all. Ratings differ by their squared gap, and choices by 1 unless equal.
-- `n_opposed` counts the ratings met that lay on the other half of the scale.
CREATE MACRO detail.dissent(from_lemma, to_lemma) AS TABLE
WITH chosen AS (
    SELECT DISTINCT lemma FROM agreement WHERE task = 'best' AND measure = 'corrected_agreement' AND value IS NOT NULL
),
choice AS (
    -- One 64-bit number tells sets of patterns apart, and is quicker to compare than a list.
    SELECT lemma, kwic_id, annotator, sum(hash(pattern_id)) AS patterns
    FROM detail.included_best_pattern
    SEMI JOIN chosen USING (lemma)
    WHERE lemma BETWEEN from_lemma AND to_lemma
    GROUP BY lemma, kwic_id, annotator
),
score AS MATERIALIZED (
    SELECT lemma, kwic_id, pattern_id, annotator, (2 * score - scale_min - scale_max) / (scale_max - scale_min) AS x
    FROM included_rating
    ANTI JOIN chosen USING (lemma)  -- Their best patterns decide.
    CROSS JOIN study
    WHERE lemma BETWEEN from_lemma AND to_lemma
),
item AS (
    SELECT
        lemma, kwic_id, pattern_id,
        count(*) AS n, sum(x) AS total, sum(x * x) AS squares,
        sum((x > 0)::INTEGER) AS n_high, sum((x < 0)::INTEGER) AS n_low
    FROM score
    GROUP BY lemma, kwic_id, pattern_id
)
SELECT lemma, 'best' AS task, annotator, sum(n - 1) AS n_met, sum(n - n_same) AS difference, NULL AS n_opposed
FROM choice
JOIN (SELECT lemma, kwic_id, count(*) AS n FROM choice GROUP BY ALL) USING (lemma, kwic_id)
JOIN (SELECT lemma, kwic_id, patterns, count(*) AS n_same FROM choice GROUP BY ALL) USING (lemma, kwic_id, patterns)
WHERE n > 1
GROUP BY lemma, annotator
UNION ALL
SELECT
    lemma, 'rating', annotator, sum(n - 1), stable_sum(n * x * x - 2 * x * total + squares),
    sum(CASE WHEN x > 0 THEN n_low WHEN x < 0 THEN n_high ELSE 0 END)
FROM score
JOIN item USING (lemma, kwic_id, pattern_id)
WHERE n > 1
GROUP BY lemma, annotator;
