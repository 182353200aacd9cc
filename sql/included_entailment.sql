-- One row per entailment judgment that counts: those of annotators who are not excluded.
CREATE VIEW detail.included_entailment AS
SELECT
    lemma,
    pattern_a,
    pattern_b,
    annotator,
    mutual_entailment  --: From 0 (no) to 1 (yes).
FROM entailment
ANTI JOIN (SELECT annotator FROM annotator WHERE excluded) USING (annotator);
