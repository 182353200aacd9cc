-- One row per pair of patterns rated on the same KWICs, among some numbered items: how many of those KWICs each fits.
-- Conditional rivalry is the mean rivalry on the KWICs that either fits.
CREATE MACRO detail.pair_count(items) AS TABLE
SELECT
    place_a,
    place_b,
    count(*) AS n_kwics,
    stable_mean(rivalry) AS mean_rivalry,
    stable_mean(CASE WHEN appropriateness_a >= fit OR appropriateness_b >= fit THEN rivalry END) AS conditional_rivalry,
    sum((rivalry >= fit)::INTEGER)::INTEGER AS n_both,
    sum((appropriateness_a >= fit AND rivalry < fit)::INTEGER)::INTEGER AS n_only_a,
    sum((appropriateness_b >= fit AND rivalry < fit)::INTEGER)::INTEGER AS n_only_b
FROM detail.numbered_rivalry(items)
CROSS JOIN detail.threshold
GROUP BY place_a, place_b;
