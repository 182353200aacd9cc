-- One row per pattern not seen in this sample: nobody chose it and, if the lemma has ratings, it was rated on every
-- KWIC and fits none. A small sample misses rare patterns, so this is no reason to delete one. Empty until the diagnosis has run.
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
JOIN detail.panel USING (lemma)
LEFT JOIN detail.pattern_fit USING (lemma, pattern_id)
ANTI JOIN detail.included_best_pattern USING (lemma, pattern_id)
ANTI JOIN (FROM detail.needs_rating WHERE reason = 'new') USING (lemma, pattern_id)  -- Nobody could choose these.
WHERE n_raters = 0 OR (n_fits = 0 AND pattern_fit.n_kwics = diagnosis.n_kwics);
