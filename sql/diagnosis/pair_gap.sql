-- One row per pair of rated patterns, among the numbered items of a range of lemmas, if the lemma's ratings have gaps:
-- its counts were every missing rating the lowest, and on how many KWICs one fits while nobody rated the other.
CREATE MACRO detail.pair_gap(items, from_lemma, to_lemma) AS TABLE
WITH gappy AS MATERIALIZED (
    SELECT item.*, lists_only_high
    FROM (FROM query_table(items)) AS item
    JOIN (FROM detail.panel WHERE has_gaps) USING (lemma)
),
due AS (
    -- Where only high ratings are listed, whoever rated a KWIC has passed over its other patterns. Otherwise the
    -- patterns may have been shared out, so each needs only as many ratings as the KWIC's most rated one.
    SELECT lemma, line, CASE WHEN lists_only_high THEN count(DISTINCT annotator) ELSE max(n) END AS n_due
    FROM included_rating
    JOIN gappy USING (lemma, kwic_id, pattern_id)
    WHERE lemma BETWEEN from_lemma AND to_lemma
    GROUP BY lemma, line, lists_only_high
),
cell AS MATERIALIZED (
    SELECT
        line, place,
        n_due - coalesce(n, 0) AS n_missing,
        n IS NULL AS is_unrated,
        coalesce(appropriateness >= fit, false) AS fits,
        detail.appropriateness_of(
            n_due,
            coalesce(total, 0) + n_missing * scale_min,
            coalesce(squares, 0) + n_missing * scale_min * scale_min,
            scale_min,
            scale_max
        ) AS if_low
    FROM due
    JOIN (SELECT DISTINCT lemma, place FROM gappy) USING (lemma)
    LEFT JOIN gappy USING (line, place)
    CROSS JOIN study
    CROSS JOIN detail.threshold
)
SELECT
    a.place AS place_a,
    b.place AS place_b,
    sum((detail.rivalry_of(a.if_low, b.if_low) >= fit)::INTEGER) AS n_both_if_low,
    sum((a.if_low >= fit OR b.if_low >= fit)::INTEGER) AS n_either_if_low,
    sum((a.fits AND b.is_unrated OR b.fits AND a.is_unrated)::INTEGER) AS n_half_rated
FROM cell AS a
JOIN cell AS b USING (line)
CROSS JOIN detail.threshold
WHERE a.place < b.place
GROUP BY ALL;
