-- The rows of the table detail.pattern_fit, from some numbered items: how many KWICs each rated pattern fits.
CREATE MACRO detail.pattern_fit_rule(items) AS TABLE
SELECT
    lemma,
    pattern_id,
    count(*) AS n_kwics,
    sum((appropriateness >= fit)::INTEGER) AS n_fits,
    max(appropriateness) AS max_appropriateness
FROM query_table(items)
CROSS JOIN detail.threshold
GROUP BY lemma, pattern_id;
