-- The rows of the table rival_pair, for a range of lemmas: whether and how two patterns compete.
CREATE MACRO detail.rival_pair_rule(from_lemma, to_lemma) AS TABLE
WITH pair AS (
    SELECT
        *,
        n_both + n_only_a + n_only_b AS n_either,
        detail.contains_other(n_both, n_only_b, min_kwics) AS a_contains_b,
        detail.contains_other(n_both, n_only_a, min_kwics) AS b_contains_a
    FROM detail.pair_count(from_lemma, to_lemma)
    CROSS JOIN detail.threshold
)
SELECT
    lemma, pattern_a, pattern_b, mean_rivalry, n_kwics, n_both, n_only_a, n_only_b,
    CASE WHEN n_either >= min_kwics THEN conditional_rivalry END AS conditional_rivalry,
    detail.competes(n_both, n_either, min_kwics, competing_share) AS competing,
    -- The rule has two conditions, so the weaker decides. The count's error is that of a Poisson variable.
    CASE WHEN n_both > 0 THEN certainty(least(
        errors_above(n_both / n_either, n_either, competing_share),
        (n_both - min_kwics + 0.5) / sqrt(min_kwics - 0.5)
    )) END AS certainty,
    CASE
        WHEN a_contains_b AND NOT b_contains_a AND n_only_a >= min_kwics THEN pattern_a
        WHEN b_contains_a AND NOT a_contains_b AND n_only_b >= min_kwics THEN pattern_b
    END AS catch_all,
    CASE
        WHEN catch_all IS NOT NULL THEN 'catch-all'
        WHEN a_contains_b OR b_contains_a THEN 'duplicate'
        WHEN n_both > 0 THEN 'overlap'
        ELSE 'distinct'
    END AS relation
FROM pair;
