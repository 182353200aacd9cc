-- One row per annotator and tagged KWIC, in those of a range of lemmas that have no ratings: whether they found no
-- pattern for it.
CREATE MACRO detail.coverage_vote(from_lemma, to_lemma) AS TABLE
SELECT
    lemma,
    kwic_id,
    annotator,
    bool_and(pattern_id = 'unclassified')::INTEGER AS unclassified
FROM detail.included_best_pattern
ANTI JOIN detail.pattern_fit USING (lemma)
WHERE lemma BETWEEN from_lemma AND to_lemma
GROUP BY lemma, kwic_id, annotator;
