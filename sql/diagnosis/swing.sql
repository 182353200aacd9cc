-- One row per rating without which an appropriateness would be on the other side of `level`, for a range of lemmas.
CREATE MACRO detail.swing(from_lemma, to_lemma, level) AS TABLE
SELECT lemma, kwic_id, pattern_id, annotator, without_it
FROM (
    SELECT
        *,
        detail.appropriateness_of(n, total, squares, scale_min, scale_max) AS with_it,
        detail.appropriateness_of(n - 1, total - score, squares - score * score, scale_min, scale_max) AS without_it
    FROM included_rating
    JOIN detail.rating_sum USING (lemma, kwic_id, pattern_id)
    CROSS JOIN study
    WHERE lemma BETWEEN from_lemma AND to_lemma AND n > 1
)
WHERE (with_it >= level) <> (without_it >= level);
