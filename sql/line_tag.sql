-- One row per KWIC that a person has tagged or decided, with the one tag that it counts as having: the decision, or
-- else, where annotators differ, the consensus if that has been computed, or else the choice of most annotators.
CREATE VIEW detail.line_tag AS
WITH most_chosen AS (
    SELECT lemma, kwic_id, pattern_id
    FROM detail.included_best_pattern
    GROUP BY lemma, kwic_id, pattern_id
    QUALIFY rank() OVER (PARTITION BY lemma, kwic_id ORDER BY count(*) DESC) = 1
), vote AS (
    SELECT lemma, kwic_id, CASE WHEN count(*) = 1 THEN min(pattern_id) END AS voted
    FROM most_chosen GROUP BY lemma, kwic_id
), likeliest AS (
    SELECT lemma, kwic_id, pattern_id AS agreed, probability FROM consensus WHERE runner_up IS NOT NULL
), decision AS (
    SELECT lemma, kwic_id, pattern_id AS decided FROM adjudication
)
SELECT
    lemma,
    kwic_id,
    CASE
        WHEN decided IS NOT NULL THEN decided
        WHEN probability IS NULL THEN voted
        WHEN round(probability, 6) > 0.5 THEN agreed
    END AS pattern_id  --: A pattern, unclassified or not_this_verb; NULL if no choice is likelier than the others.
FROM vote
LEFT JOIN likeliest USING (lemma, kwic_id)
FULL JOIN decision USING (lemma, kwic_id);
