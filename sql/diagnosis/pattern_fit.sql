-- The rows of the table detail.pattern_fit, for a range of lemmas: how many KWICs each rated pattern fits.
CREATE MACRO detail.pattern_fit_rule(from_lemma, to_lemma) AS TABLE
SELECT
    lemma,
    pattern_id,
    count(*) AS n_kwics,
    sum((appropriateness >= fit)::INTEGER) AS n_fits,
    max(appropriateness) AS max_appropriateness
FROM appropriateness
CROSS JOIN detail.threshold
WHERE lemma BETWEEN from_lemma AND to_lemma
GROUP BY lemma, pattern_id;
