-- The rows of the table rival_pair, for a range of lemmas with their numbered items and rows of detail.swing: whether
-- and how two patterns compete, and how sure that is.
-- A gap is never evidence: an answer is given only if it would stand whatever the missing ratings were.
CREATE MACRO detail.rival_pair_rule(items, swings, from_lemma, to_lemma) AS TABLE
WITH named AS MATERIALIZED (
    FROM detail.numbered_pattern(items)
),
pair AS MATERIALIZED (
    SELECT
        * EXCLUDE (n_both_if_low, n_either_if_low, n_half_rated),
        n_both + n_only_a + n_only_b AS n_either,
        detail.competes(n_both, n_either, min_kwics, competing_share) AS as_rated,
        coalesce(n_half_rated, 0) AS n_gaps,
        -- The counts that speak most against that answer: the gaps taken for low ratings, or else for high ones.
        CASE WHEN as_rated THEN coalesce(n_both_if_low, n_both) ELSE n_both + n_gaps END AS worst_both,
        CASE WHEN as_rated THEN coalesce(n_either_if_low, n_either) ELSE n_either + n_gaps END AS worst_either,
        CASE
            WHEN as_rated AND list_has_any(doubtful_labels, [pattern_a, pattern_b]) THEN NULL
            WHEN detail.competes(worst_both, worst_either, min_kwics, competing_share) = as_rated THEN as_rated
        END AS competing
    FROM detail.pair_count(items)
    LEFT JOIN detail.pair_gap(items, from_lemma, to_lemma) USING (place_a, place_b)
    JOIN (SELECT place AS place_a, pattern_id AS pattern_a, lemma FROM named) USING (place_a)
    JOIN (SELECT place AS place_b, pattern_id AS pattern_b FROM named) USING (place_b)
    JOIN detail.panel USING (lemma)
    CROSS JOIN detail.threshold
),
without_one AS (
    SELECT
        place_a,
        place_b,
        detail.annotator_variance(
            (n_both + both_shift) / greatest(n_either + either_shift, 1) - n_both / n_either, n_raters
        ) AS share_variance,
        bool_or(detail.competes(n_both + both_shift, n_either + either_shift, min_kwics, competing_share) <> as_rated)
            AS is_overturned
    FROM pair
    JOIN detail.pair_shift(items, swings) USING (place_a, place_b)
    WHERE n_either > 0 AND worst_both > 0
    GROUP BY place_a, place_b, n_raters
),
weighed AS (
    SELECT
        *,
        CASE WHEN competing IS NOT NULL AND worst_both > 0
            THEN detail.share_variance(worst_either, competing_share) + coalesce(share_variance, 0) END AS variance,
        competing IS NOT NULL AND detail.contains_other(n_both, n_only_b, min_kwics) AS a_contains_b,
        competing IS NOT NULL AND detail.contains_other(n_both, n_only_a, min_kwics) AS b_contains_a
    FROM pair
    LEFT JOIN without_one USING (place_a, place_b)
)
SELECT
    lemma, pattern_a, pattern_b, mean_rivalry, n_kwics, n_both, n_only_a, n_only_b, competing,
    n_gaps AS n_half_rated,
    CASE WHEN n_either >= min_kwics AND competing IS NOT NULL THEN conditional_rivalry END AS conditional_rivalry,
    (worst_both / worst_either - competing_share) / sqrt(variance) AS errors,
    coalesce(share_variance, 0) / variance AS annotator_share,
    CASE
        WHEN errors IS NULL THEN NULL
        WHEN is_overturned THEN 'tentative'
        -- The rule has two conditions, so the weaker decides. The count's error is that of a Poisson variable.
        ELSE greatest(
            certainty(least(errors, (worst_both - min_kwics + 0.5) / sqrt(min_kwics - 0.5))),
            detail.surest(n_raters, anonymous)
        )
    END AS certainty,
    CASE
        WHEN a_contains_b AND NOT b_contains_a AND n_only_a >= min_kwics THEN pattern_a
        WHEN b_contains_a AND NOT a_contains_b AND n_only_b >= min_kwics THEN pattern_b
    END AS catch_all,
    CASE
        WHEN competing IS NULL THEN 'not known'
        WHEN catch_all IS NOT NULL THEN 'catch-all'
        WHEN a_contains_b OR b_contains_a THEN 'duplicate'
        WHEN n_both > 0 THEN 'overlap'
        ELSE 'distinct'
    END AS relation
FROM weighed;
