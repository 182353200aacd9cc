-- One row per rating without which an appropriateness would be on the other side of `level`, for a range of lemmas.
CREATE MACRO detail.swing(from_lemma, to_lemma, level) AS TABLE
WITH near AS (
    SELECT *, detail.appropriateness_of(n, total, squares, scale_min, scale_max) AS with_it
    FROM detail.rating_sum
    CROSS JOIN study
    WHERE lemma BETWEEN from_lemma AND to_lemma AND n > 1
        -- Most are too far from the level to need trying. Without one rating, the mean moves by sd / sqrt(n) at most
        -- and the sd by less than itself: on a scale of 1 to 7, the appropriateness moves by under 2.5 sd.
        AND abs(with_it - level) <= 1e-6
            + 2.5 * 6 * sqrt(greatest(n * squares - total * total, 0) / (n * (n - 1))) / (scale_max - scale_min)
)
SELECT
    lemma, kwic_id, pattern_id, annotator,
    detail.appropriateness_of(n - 1, total - score, squares - score * score, scale_min, scale_max) AS without_it
FROM included_rating
JOIN near USING (lemma, kwic_id, pattern_id)
WHERE lemma BETWEEN from_lemma AND to_lemma AND (with_it >= level) <> (without_it >= level);
