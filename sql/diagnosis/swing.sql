-- One row per rating that sways its item, among the numbered items of a range of lemmas. `fit_shift` is 1 if the
-- pattern would fit the KWIC only without that rating, and -1 if it fits only with it. `cover_shift` is alike.
CREATE MACRO detail.swing(items, from_lemma, to_lemma) AS TABLE
WITH near AS (
    FROM query_table(items)
    CROSS JOIN study
    CROSS JOIN detail.threshold
    -- Most are too far from both thresholds to need trying. Without one rating, the mean moves by sd / sqrt(n) at most
    -- and the sd by less than itself: on a scale of 1 to 7, the appropriateness moves by under (3 / sqrt(n) + 0.3) sd.
    WHERE n > 1 AND least(abs(appropriateness - fit), abs(appropriateness - cover)) <= 1e-6
        + (3 / sqrt(n) + 0.3) * 6 * sqrt(greatest(n * squares - total * total, 0) / (n * (n - 1))) / (scale_max - scale_min)
),
tried AS (
    SELECT
        lemma, line, place, annotator, fit, cover,
        appropriateness AS with_it,
        detail.appropriateness_of(n - 1, total - score, squares - score * score, scale_min, scale_max) AS without_it
    FROM included_rating
    JOIN near USING (lemma, kwic_id, pattern_id)
    WHERE lemma BETWEEN from_lemma AND to_lemma
)
SELECT
    * EXCLUDE (fit, cover),
    (without_it >= fit)::INTEGER - (with_it >= fit)::INTEGER AS fit_shift,
    (without_it >= cover)::INTEGER - (with_it >= cover)::INTEGER AS cover_shift
FROM tried
WHERE fit_shift <> 0 OR cover_shift <> 0;
