-- The rows of the table diagnosis, for a range of lemmas whose pairs, KWICs and findings are stored.
CREATE MACRO detail.diagnosis_rule(from_lemma, to_lemma) AS TABLE
WITH coverage AS (
    SELECT
        lemma,
        count(*) AS n_kwics,
        sum((uncovered IS TRUE)::INTEGER) AS n_uncovered,
        sum((uncovered IS NULL)::INTEGER) AS n_maybe_uncovered
    FROM detail.kwic_coverage
    WHERE lemma BETWEEN from_lemma AND to_lemma
    GROUP BY lemma
),
entry AS (
    SELECT
        lemma,
        count(*) AS n_patterns,
        count(*) - count(n_fits) AS n_unrated,
        -- Such a pattern is meant to fit every KWIC. One that only the ratings name may be all that a file lists.
        count(*) = 1 AND count(coalesce(definition, implicature)) = 1 AS defines_only_one
    FROM pattern
    LEFT JOIN detail.pattern_fit USING (lemma, pattern_id)
    WHERE lemma BETWEEN from_lemma AND to_lemma
    GROUP BY lemma
),
pairs AS (
    SELECT
        lemma,
        sum((competing IS TRUE)::INTEGER) AS n_pairs,
        count(competing) AS n_known,
        max(conditional_rivalry) AS top_rivalry,
        min(certainty) FILTER (competing) AS surest,
        max(certainty) AS least_sure,
        min(n_kwics) AS n_compared
    FROM rival_pair
    WHERE lemma BETWEEN from_lemma AND to_lemma
    GROUP BY lemma
),
agreed AS (
    SELECT
        lemma,
        max(value) FILTER (task = 'best' AND measure = 'corrected_agreement') AS agreement,
        max(value) FILTER (task = 'rating' AND measure = 'alpha_ordinal') AS rating_agreement,
        max(value) FILTER (task = 'rating' AND measure = 'alpha_within_pattern') AS within_agreement,
        max(n_items) FILTER (task = 'rating') AS n_items,
        bool_or(task <> 'entailment') AS is_compared
    FROM agreement
    WHERE lemma BETWEEN from_lemma AND to_lemma
    GROUP BY lemma
)
SELECT
    lemma, n_kwics, n_uncovered, n_maybe_uncovered, top_rivalry, agreement, rating_agreement, within_agreement,
    coalesce(is_compared, false) AS agreement_measured,
    coalesce(n_patterns, 0) AS n_patterns,
    CASE WHEN n_raters > 0 THEN n_unrated END AS n_unrated_patterns,
    CASE WHEN n_raters > 0 THEN n_patterns * (n_patterns - 1) // 2 - coalesce(n_known, 0) END AS n_unknown_pairs,
    CASE WHEN n_pairs > 0 THEN n_pairs WHEN n_unknown_pairs = 0 THEN 0 END AS n_competing_pairs,
    n_competing_pairs > 0 AS competing,
    CASE
        WHEN competing THEN surest
        -- Finding no competing pair is only as sure as the sample would show one that shares a tenth of the KWICs.
        WHEN NOT competing THEN greatest(
            least_sure,
            certainty(errors_above(0, coalesce(n_compared, n_kwics), 0.1)),
            detail.surest(n_raters, anonymous)
        )
    END AS competing_certainty,
    covering.answer AS uncaptured,
    covering.certainty AS uncaptured_certainty,
    agreeing.answer AS disagree,
    agreeing.certainty AS disagree_certainty,
    agreeing.task AS disagree_task,
    -- In a small sample, chance alone reaches up to 2.33 (99%) over the root of the number of pairs of ratings.
    NOT defines_only_one AND NOT lists_only_high AND within_agreement < greatest(
        min_agreement, least(2.33 / sqrt(n_items::DOUBLE * n_raters * (n_raters - 1) / 2), ample_agreement)
    ) AS ignores_kwics
FROM coverage
JOIN detail.panel USING (lemma)
LEFT JOIN entry USING (lemma)
LEFT JOIN pairs USING (lemma)
LEFT JOIN agreed USING (lemma)
LEFT JOIN (FROM detail.finding WHERE question = 'uncaptured') AS covering USING (lemma)
LEFT JOIN (FROM detail.finding WHERE question = 'disagree') AS agreeing USING (lemma)
CROSS JOIN detail.threshold;
