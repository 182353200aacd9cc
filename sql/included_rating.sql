-- One row per rating that counts: those of annotators who are not excluded.
CREATE VIEW included_rating AS
SELECT
    lemma,
    kwic_id,
    pattern_id,
    annotator,
    score  --: The rating as given, on the study's scale.
FROM rating
ANTI JOIN (SELECT annotator FROM annotator WHERE excluded) USING (annotator);
