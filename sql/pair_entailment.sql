-- One row per pair of patterns whose entailment was judged.
CREATE VIEW detail.pair_entailment AS
SELECT
    lemma,
    pattern_a,
    pattern_b,
    stable_mean(mutual_entailment) AS entailment  --: The annotators' mean, from 0 (no) to 1 (each entails the other).
FROM detail.included_entailment
GROUP BY ALL;
