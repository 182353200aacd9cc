-- One row per tag that counts in percentages, weighted so that each KWIC counts once in all.
-- A KWIC that the lexicographer has decided has that tag alone, whatever the annotators chose.
CREATE VIEW detail.weighted_tag AS
WITH tag AS (
    SELECT lemma, kwic_id, annotator, pattern_id, exploitation
    FROM detail.included_best_pattern ANTI JOIN adjudication USING (lemma, kwic_id)
    UNION ALL
    SELECT lemma, kwic_id, NULL, pattern_id, exploitation FROM adjudication
),
own AS (
    SELECT *, count(*) OVER (PARTITION BY lemma, kwic_id, annotator) AS n_choices FROM tag
)
SELECT
    lemma,
    kwic_id,
    annotator,  --: Who chose it; NULL for the lexicographer's decision.
    pattern_id,  --: The pattern; or unclassified (no pattern fits), or not_this_verb.
    exploitation,  --: How the KWIC departs from the pattern, if it does.
    -- Each annotator's parts add up to 1, so the sum counts the annotators.
    1 / n_choices / round(sum(1 / n_choices) OVER (PARTITION BY lemma, kwic_id))
        AS weight  --: Annotators share a KWIC equally, and their choices share their part.
FROM own;
