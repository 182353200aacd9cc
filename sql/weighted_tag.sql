-- One row per best-pattern choice that counts, weighted so that each KWIC counts once in all.
CREATE VIEW detail.weighted_tag AS
WITH own AS (
    SELECT *, count(*) OVER (PARTITION BY lemma, kwic_id, annotator) AS n_choices FROM detail.included_best_pattern
)
SELECT
    lemma,
    kwic_id,
    annotator,
    pattern_id,  --: The pattern; or unclassified (no pattern fits), or not_this_verb.
    exploitation,  --: How the KWIC departs from the pattern, if it does.
    -- Each annotator's parts add up to 1, so the sum counts the annotators.
    1 / n_choices / round(sum(1 / n_choices) OVER (PARTITION BY lemma, kwic_id))
        AS weight  --: Annotators share a KWIC equally, and their choices share their part.
FROM own;
