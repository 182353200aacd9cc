-- The rows of the table diagnosis, for a range of lemmas whose pairs and KWICs have been judged.
CREATE MACRO detail.diagnosis_rule(from_lemma, to_lemma) AS TABLE
WITH coverage AS (
    SELECT lemma, count(*) AS n_kwics, sum(uncovered::INTEGER) AS n_uncovered, max(n_rated_patterns) > 0 AS is_rated
    FROM detail.kwic_coverage
    WHERE lemma BETWEEN from_lemma AND to_lemma
    GROUP BY lemma
),
pairs AS (
    SELECT lemma, sum(competing::INTEGER) AS n_pairs, max(conditional_rivalry) AS top_rivalry,
        min(certainty) FILTER (competing) AS surest, max(certainty) AS least_sure, min(n_kwics) AS n_compared
    FROM rival_pair GROUP BY lemma
),
best AS (
    SELECT lemma, corrected.value AS agreement, corrected.n_items,
        -- When one pattern takes nearly every KWIC, a stray choice or two bring corrected agreement to zero.
        agreement < min_agreement AND raw.value < ample_agreement AS disagree,
        -- With no interval to go by, 1 / sqrt(n) bounds the standard error.
        least(
            (min_agreement - agreement) / coalesce(
                greatest(corrected.high - agreement, agreement - corrected.low) / 1.96, 1 / sqrt(corrected.n_items)
            ),
            -errors_above(raw.value, raw.n_items, ample_agreement)
        ) AS errors
    FROM (FROM agreement WHERE task = 'best' AND measure = 'corrected_agreement' AND value IS NOT NULL) AS corrected
    JOIN (FROM agreement WHERE task = 'best' AND measure = 'raw_agreement') AS raw USING (lemma), detail.threshold
)
SELECT lemma, n_kwics, n_uncovered, top_rivalry, agreement, disagree,
    coalesce(n_patterns, 0) AS n_patterns,
    CASE WHEN is_rated AND n_patterns = 1 THEN 0 ELSE n_pairs END AS n_competing_pairs,
    n_competing_pairs > 0 AS competing,
    -- Finding no competing pair is only as sure as the sample would show one that shares a tenth of the KWICs.
    CASE WHEN competing THEN surest WHEN NOT competing THEN
        greatest(least_sure, certainty(errors_above(0, coalesce(n_compared, n_kwics), 0.1)))
    END AS competing_certainty,
    n_uncovered > 0 AND n_uncovered / n_kwics >= uncaptured_share AS uncaptured,
    CASE WHEN n_kwics < detail.fewest_kwics() THEN 'tentative'
        ELSE certainty(errors_above(n_uncovered / n_kwics, n_kwics, uncaptured_share)) END AS uncaptured_certainty,
    CASE WHEN n_items < detail.fewest_kwics() THEN 'tentative' WHEN n_items > 0 THEN certainty(errors) END
        AS disagree_certainty
FROM coverage
LEFT JOIN pairs USING (lemma)
LEFT JOIN best USING (lemma)
LEFT JOIN (SELECT lemma, count(*) AS n_patterns FROM pattern GROUP BY lemma) USING (lemma)
CROSS JOIN detail.threshold;
