-- A row of detail.finding for each of a range of lemmas: whether too many of its KWICs are uncovered. The answer is
-- NULL if it hangs on KWICs that a pattern which nobody rated on them might cover.
CREATE MACRO detail.uncaptured_rule(items, swings, from_lemma, to_lemma) AS TABLE
WITH counted AS (
    SELECT
        lemma,
        count(*) AS n_kwics,
        sum((uncovered IS TRUE)::INTEGER) / count(*) AS at_least,
        sum((uncovered IS NOT FALSE)::INTEGER) / count(*) AS at_most
    FROM detail.kwic_to_cover(from_lemma, to_lemma)
    GROUP BY lemma
),
answered AS (
    SELECT
        *,
        CASE
            WHEN at_least > 0 AND at_least >= uncaptured_share THEN true
            WHEN at_most = 0 OR at_most < uncaptured_share THEN false
        END AS answer,
        CASE WHEN answer THEN at_least WHEN NOT answer THEN at_most END - uncaptured_share AS margin,
        detail.share_variance(n_kwics, uncaptured_share) AS kwic_variance,
        CASE WHEN n_raters > 0 THEN n_raters ELSE n_choosers END AS n_annotators
    FROM counted
    JOIN detail.panel USING (lemma)
    CROSS JOIN detail.threshold
),
without_one AS (
    SELECT
        lemma,
        detail.annotator_variance(n_more / n_kwics, n_annotators) AS variance,
        bool_or((margin + n_more / n_kwics >= -1e-9) <> answer) AS is_overturned
    FROM answered
    JOIN detail.coverage_shift(items, swings, from_lemma, to_lemma) USING (lemma)
    GROUP BY lemma, n_annotators
)
SELECT
    lemma,
    'uncaptured' AS question,
    answer,
    n_annotators,
    margin / sqrt(kwic_variance + coalesce(variance, 0)) AS errors,
    coalesce(variance / (kwic_variance + variance), 0) AS annotator_share,
    CASE
        WHEN answer IS NULL THEN NULL
        WHEN n_kwics < detail.fewest_kwics() OR is_overturned THEN 'tentative'
        ELSE greatest(certainty(errors), detail.surest(n_annotators, anonymous))
    END AS certainty
FROM answered
LEFT JOIN without_one USING (lemma);
