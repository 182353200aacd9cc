-- One row per KWIC that no rated pattern covers: a candidate for a new pattern. One with unrated patterns counts
-- towards no verdict. Empty until the diagnosis has run.
CREATE VIEW uncovered_kwic AS
SELECT
    lemma,
    kwic_id,
    nearest_pattern,  --: The pattern with the highest appropriateness; NULL without ratings.
    appropriateness,  --: That pattern's appropriateness.
    CASE WHEN n_rated_patterns > 0 THEN n_patterns - n_rated_patterns END
        AS n_unrated_patterns,  --: How many patterns nobody rated on it, any of which might cover it.
    text  --: The line.
FROM detail.kwic_coverage
JOIN diagnosis USING (lemma)
LEFT JOIN kwic USING (lemma, kwic_id)
WHERE uncovered IS NOT FALSE;
