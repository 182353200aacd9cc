-- The rows of the table detail.panel, for a range of lemmas: who judged each, and whether the ratings have gaps.
CREATE MACRO detail.panel_rule(from_lemma, to_lemma) AS TABLE
WITH sheet AS (
    SELECT
        lemma,
        annotator,
        count(*) AS n_ratings,
        count(DISTINCT kwic_id) AS n_kwics,
        sum((score <= scale_min + (scale_max - scale_min) / 10)::INTEGER) AS n_lowest
    FROM included_rating
    CROSS JOIN study
    WHERE lemma BETWEEN from_lemma AND to_lemma
    GROUP BY lemma, annotator
),
rated AS (
    SELECT
        lemma,
        count(*) AS n_raters,
        bool_or(annotator IN (SELECT annotator FROM annotator WHERE anonymous)) AS anonymous,
        sum(n_ratings) < sum(n_kwics * n_patterns) AS has_gaps,
        has_gaps AND sum(n_lowest) < 0.05 * sum(n_ratings) AS lists_only_high
    FROM sheet
    JOIN (SELECT lemma, count(*) AS n_patterns FROM detail.pattern_fit GROUP BY lemma) USING (lemma)
    GROUP BY lemma
),
chosen AS (
    SELECT
        lemma,
        count(DISTINCT annotator) AS n_choosers,
        bool_or(annotator IN (SELECT annotator FROM annotator WHERE anonymous)) AS anonymous
    FROM detail.included_best_pattern
    WHERE lemma BETWEEN from_lemma AND to_lemma
    GROUP BY lemma
),
doubtful AS (
    SELECT lemma, list_sort(list(pattern_id)) AS doubtful_labels
    FROM detail.doubtful_label
    WHERE lemma BETWEEN from_lemma AND to_lemma
    GROUP BY lemma
)
SELECT
    lemma,
    coalesce(n_raters, 0) AS n_raters,
    coalesce(n_choosers, 0) AS n_choosers,
    coalesce(rated.anonymous OR chosen.anonymous, false) AS anonymous,
    coalesce(has_gaps, false) AS has_gaps,
    coalesce(lists_only_high, false) AS lists_only_high,
    coalesce(doubtful_labels, []) AS doubtful_labels
FROM rated
FULL JOIN chosen USING (lemma)
LEFT JOIN doubtful USING (lemma);
