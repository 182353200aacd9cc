-- One row per choice by which a merge is judged, for a range of lemmas. Where no two annotators chose best patterns,
-- those that each rated highest stand in, or unclassified if they gave every pattern the lowest rating.
CREATE MACRO detail.merge_choice(from_lemma, to_lemma) AS TABLE
WITH chosen AS (
    SELECT DISTINCT lemma FROM agreement WHERE task = 'best' AND lemma BETWEEN from_lemma AND to_lemma
),
ranked AS (
    SELECT *, max(score) OVER own AS highest, count(*) OVER own AS n_rated
    FROM included_rating
    ANTI JOIN chosen USING (lemma)
    WHERE lemma BETWEEN from_lemma AND to_lemma
    WINDOW own AS (PARTITION BY lemma, kwic_id, annotator)
)
SELECT lemma, kwic_id, annotator, pattern_id
FROM detail.included_best_pattern
SEMI JOIN chosen USING (lemma)
WHERE lemma BETWEEN from_lemma AND to_lemma
UNION ALL
SELECT DISTINCT lemma, kwic_id, annotator, CASE WHEN highest > scale_min THEN pattern_id ELSE 'unclassified' END
FROM ranked
JOIN (SELECT lemma, count(*) AS n_rated_patterns FROM detail.pattern_fit GROUP BY lemma) USING (lemma)
CROSS JOIN study
WHERE score = highest AND n_rated = n_rated_patterns;  -- A pattern that they did not rate might have been higher.
