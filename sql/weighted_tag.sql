-- One row per best-pattern choice that counts, weighted so that each KWIC counts once in all.
CREATE VIEW weighted_tag AS
SELECT
    lemma,
    kwic_id,
    annotator,
    pattern_id,  --: The pattern; or unclassified (no pattern fits), or not_this_verb.
    exploitation,  --: How the KWIC departs from the pattern, if it does.
    1 / (n_annotators * n_choices) AS weight  --: Annotators share a KWIC equally, and their choices share their part.
FROM included_best_pattern
JOIN (SELECT lemma, kwic_id, count(DISTINCT annotator) AS n_annotators FROM included_best_pattern GROUP BY ALL)
    USING (lemma, kwic_id)
JOIN (SELECT lemma, kwic_id, annotator, count(*) AS n_choices FROM included_best_pattern GROUP BY ALL)
    USING (lemma, kwic_id, annotator);
