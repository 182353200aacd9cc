-- One row per row of rivalry and method of distance, with all its predictors: the data of the regressions.
-- Choose one method, as in WHERE method = 'refined'. A predictor that the study lacks is NULL, and so is the method
-- while there are no distances.
CREATE VIEW analysis AS
WITH measured AS (
    FROM pattern_distance WHERE method IN (SELECT method FROM pattern_distance WHERE distance IS NOT NULL)
)
SELECT
    method,
    lemma,
    kwic_id,
    pattern_a,
    pattern_b,
    rivalry,  --: The lower appropriateness of the two patterns on the KWIC.
    distance,  --: The distance between the two patterns.
    n_unmatched_slots,  --: How many slots only one of the two has.
    finite,  --: Whether the target verb is finite.
    opacity,  --: What is opaque: none, subject, object or arguments.
    entailment,  --: How far the two implicatures entail each other, from 0 to 1.
    finite_is_automatic,  --: Whether a parser gave finite.
    opacity_is_automatic  --: Whether a parser gave opacity.
FROM rivalry
LEFT JOIN measured USING (lemma, pattern_a, pattern_b)
LEFT JOIN detail.pair_entailment USING (lemma, pattern_a, pattern_b)
LEFT JOIN detail.kwic_predictor USING (lemma, kwic_id);
