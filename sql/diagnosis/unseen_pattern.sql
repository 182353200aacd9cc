-- One row per pattern not seen in this sample: it fits no KWIC, and nobody chose it. A small sample misses rare
-- patterns, so this is no reason to delete one. Empty until the diagnosis has run.
CREATE VIEW unseen_pattern AS
SELECT
    lemma,
    pattern_id,
    diagnosis.n_kwics,  --: The size of the lemma's sample.
    max_appropriateness,  --: Its appropriateness on the KWIC that it describes best; NULL if it was not rated.
    definition,  --: The pattern in PDEV notation.
    implicature  --: What the pattern means.
FROM pattern
JOIN diagnosis USING (lemma)
LEFT JOIN detail.pattern_fit USING (lemma, pattern_id)
ANTI JOIN detail.included_best_pattern USING (lemma, pattern_id)
WHERE coalesce(n_fits, 0) = 0;
