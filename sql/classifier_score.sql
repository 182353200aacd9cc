-- One row per model and lemma: its scores on the test lines, from 0 to 1, averaged over seeds (El Maarouf and Baisa,
-- Table 1). An abstention costs recall and not precision. Filled by `classify evaluate`.
CREATE VIEW classifier_score AS
SELECT
    model,  --: The classifier: majority, paper, lexical or encoder.
    lemma,  --: The headword; NULL for the mean over lemmas.
    n_patterns,  --: How many patterns the test lines have.
    n_test,  --: How many test lines a split has.
    micro_precision,  --: The share of the lines given a pattern that got the right one; NULL if none was given one.
    micro_recall,  --: The share of all test lines that got the right pattern.
    micro_f1,  --: The harmonic mean of those two.
    macro_precision,  --: The mean precision of the patterns in the test lines; 0 for one that was never given.
    macro_recall,  --: Their mean recall.
    macro_f1,  --: Their mean F1.
    micro_gain,  --: micro_f1 less that of the majority baseline.
    macro_gain  --: macro_f1 less that of the majority baseline.
FROM classifier_score_at(0);
