-- One row per best-pattern choice that counts: those of people who are not excluded, and not those of models.
CREATE VIEW detail.included_best_pattern AS
SELECT
    lemma,
    kwic_id,
    annotator,
    pattern_id,  --: The pattern; or unclassified (no pattern fits), or not_this_verb.
    exploitation  --: How the KWIC departs from the pattern, if it does.
FROM best_pattern
ANTI JOIN detail.left_out_annotator USING (annotator);
