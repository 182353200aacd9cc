-- One row per rating that counts: those of people who are not excluded, and not those of models.
CREATE VIEW included_rating AS
SELECT
    lemma,
    kwic_id,
    pattern_id,
    annotator,
    score  --: The rating as given, on the study's scale.
FROM rating
ANTI JOIN detail.left_out_annotator USING (annotator);
