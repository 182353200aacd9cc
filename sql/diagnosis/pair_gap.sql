-- One row per pair of rated patterns, in those of a range of lemmas whose ratings have gaps: its counts were every
-- missing rating the lowest, and on how many KWICs one fits while nobody rated the other.
CREATE MACRO detail.pair_gap(from_lemma, to_lemma) AS TABLE
WITH gappy AS MATERIALIZED (
    FROM detail.panel WHERE has_gaps AND lemma BETWEEN from_lemma AND to_lemma
),
sums AS MATERIALIZED (
    FROM detail.rating_sum SEMI JOIN gappy USING (lemma) WHERE lemma BETWEEN from_lemma AND to_lemma
),
line AS (
    -- Where only high ratings are listed, whoever rated a KWIC has passed over its other patterns. Otherwise the
    -- patterns may have been shared out, so each needs only as many ratings as the KWIC's most rated one.
    SELECT lemma, kwic_id, CASE WHEN lists_only_high THEN count(DISTINCT annotator) ELSE max(n) END AS n_due
    FROM included_rating
    JOIN gappy USING (lemma)
    JOIN sums USING (lemma, kwic_id, pattern_id)
    WHERE lemma BETWEEN from_lemma AND to_lemma
    GROUP BY lemma, kwic_id, lists_only_high
),
cell AS MATERIALIZED (
    SELECT
        lemma, kwic_id, pattern_id, place,
        n_due - coalesce(n, 0) AS n_missing,
        n IS NULL AS is_unrated,
        coalesce(detail.appropriateness_of(n, total, squares, scale_min, scale_max) >= fit, false) AS fits,
        detail.appropriateness_of(
            n_due,
            coalesce(total, 0) + n_missing * scale_min,
            coalesce(squares, 0) + n_missing * scale_min * scale_min,
            scale_min,
            scale_max
        ) AS if_low
    FROM line
    JOIN detail.pattern_fit USING (lemma)
    JOIN detail.rated_order USING (pattern_id)
    LEFT JOIN sums USING (lemma, kwic_id, pattern_id)
    CROSS JOIN study
    CROSS JOIN detail.threshold
)
SELECT
    lemma,
    a.pattern_id AS pattern_a,
    b.pattern_id AS pattern_b,
    sum((detail.rivalry_of(a.if_low, b.if_low) >= fit)::INTEGER) AS n_both_if_low,
    sum((a.if_low >= fit OR b.if_low >= fit)::INTEGER) AS n_either_if_low,
    sum((a.fits AND b.is_unrated OR b.fits AND a.is_unrated)::INTEGER) AS n_half_rated
FROM cell AS a
JOIN cell AS b USING (lemma, kwic_id)
CROSS JOIN detail.threshold
WHERE a.place < b.place
GROUP BY ALL;
