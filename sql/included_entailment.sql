-- One row per entailment judgment that counts: those of people who are not excluded, and not those of models.
CREATE VIEW detail.included_entailment AS
SELECT
    lemma,
    pattern_a,
    pattern_b,
    annotator,
    mutual_entailment  --: From 0 (no) to 1 (yes).
FROM entailment
ANTI JOIN detail.left_out_annotator USING (annotator);
