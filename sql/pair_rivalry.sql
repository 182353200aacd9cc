-- One row per pair of patterns rated on the same KWICs: its rivalry over all of them.
CREATE VIEW pair_rivalry AS
SELECT
    lemma,
    pattern_a,
    pattern_b,
    count(*) AS n_kwics,
    stable_mean(rivalry) AS mean_rivalry,  --: The mean. It is high mostly when both patterns are common.
    max(rivalry) AS max_rivalry  --: The rivalry on the KWIC where it is highest.
FROM rivalry
GROUP BY ALL;
