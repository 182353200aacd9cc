-- One row per KWIC, in a range of lemmas, that most annotators found to be no use of the lemma. It is nothing for the
-- entry to cover.
CREATE MACRO detail.stray_kwic(from_lemma, to_lemma) AS TABLE
WITH vote AS (
    SELECT lemma, kwic_id, annotator, bool_and(pattern_id = 'not_this_verb') AS is_stray
    FROM detail.included_best_pattern
    SEMI JOIN (FROM best_pattern WHERE pattern_id = 'not_this_verb') USING (lemma, kwic_id)
    WHERE lemma BETWEEN from_lemma AND to_lemma
    GROUP BY lemma, kwic_id, annotator
)
SELECT lemma, kwic_id FROM vote GROUP BY lemma, kwic_id HAVING 2 * sum(is_stray::INTEGER) > count(*);
