-- One row per diagnosed lemma and figure by which rounds are compared, with the columns of detail.round_figure.
-- Agreement is corrected agreement for best patterns, and ordinal alpha for ratings.
CREATE MACRO detail.lemma_figure() AS TABLE
WITH pairs AS (
    SELECT
        lemma,
        count(*) FILTER (competing AND certainty = 'clear') AS n_sure,
        count(*) FILTER (competing OR NOT competing AND certainty <> 'clear') AS n_possible
    FROM rival_pair
    GROUP BY lemma
)
SELECT
    lemma,
    CASE measure
        WHEN 'corrected_agreement' THEN 'best_agreement' WHEN 'alpha_ordinal' THEN 'rating_agreement' ELSE measure
    END AS measure,
    value, low, high, n_kwics
FROM agreement
JOIN diagnosis USING (lemma)
WHERE task = 'best' AND measure IN ('corrected_agreement', 'raw_agreement') OR task = 'rating' AND measure = 'alpha_ordinal'
UNION ALL
SELECT lemma, 'competing_pairs', n_competing_pairs, coalesce(n_sure, 0), coalesce(n_possible, 0) + n_unknown_pairs, n_kwics
FROM diagnosis
LEFT JOIN pairs USING (lemma)
WHERE n_unknown_pairs IS NOT NULL
UNION ALL
-- A KWIC on which some pattern was not rated may be uncovered too.
SELECT
    lemma,
    'percent_uncovered',
    CASE WHEN n_maybe_uncovered = 0 THEN 100 * n_uncovered / n_kwics END,
    round(100 * greatest(wilson_end(n_uncovered / n_kwics, n_kwics, -1), 0), 4),
    round(100 * least(wilson_end((n_uncovered + n_maybe_uncovered) / n_kwics, n_kwics, 1), 1), 4),
    n_kwics
FROM diagnosis;
