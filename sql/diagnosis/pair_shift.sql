-- One row per pair of patterns and annotator who sways it, for a range of lemmas: how the counts of KWICs that both
-- fit and that either fits would change without that annotator.
CREATE MACRO detail.pair_shift(from_lemma, to_lemma) AS TABLE
WITH swung AS MATERIALIZED (
    FROM detail.swing(from_lemma, to_lemma, (SELECT fit FROM detail.threshold))
),
cell AS MATERIALIZED (
    SELECT
        lemma, kwic_id, annotator, pattern_id, place,
        appropriateness AS with_them,
        coalesce(without_it, appropriateness) AS without_them
    FROM (SELECT DISTINCT lemma, kwic_id, annotator FROM swung)
    JOIN appropriateness USING (lemma, kwic_id)
    JOIN detail.rated_order USING (pattern_id)
    LEFT JOIN swung USING (lemma, kwic_id, annotator, pattern_id)
    WHERE lemma BETWEEN from_lemma AND to_lemma
)
SELECT
    lemma,
    CASE WHEN a.place < b.place THEN a.pattern_id ELSE b.pattern_id END AS pattern_a,
    CASE WHEN a.place < b.place THEN b.pattern_id ELSE a.pattern_id END AS pattern_b,
    annotator,
    sum(
        (detail.rivalry_of(a.without_them, b.without_them) >= fit)::INTEGER
        - (detail.rivalry_of(a.with_them, b.with_them) >= fit)::INTEGER
    ) AS both_shift,
    sum(
        (a.without_them >= fit OR b.without_them >= fit)::INTEGER - (a.with_them >= fit OR b.with_them >= fit)::INTEGER
    ) AS either_shift
FROM (FROM cell WHERE with_them <> without_them) AS a
JOIN cell AS b USING (lemma, kwic_id, annotator)
CROSS JOIN detail.threshold
WHERE b.with_them = b.without_them OR a.place < b.place  -- Where both swing, count the pair once.
GROUP BY ALL;
