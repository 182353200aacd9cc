-- One row per cell of a model's confusion matrix for a lemma, over all seeds of the evaluation. Empty cells have no row.
CREATE VIEW detail.classifier_confusion AS
SELECT
    model,  --: The classifier: majority, paper, lexical or encoder.
    lemma,
    pattern_id,  --: The test lines' tag.
    predicted_pattern,  --: The pattern that the model gave them; NULL where it abstained.
    count(*) AS n_lines,  --: How many test lines, summed over seeds.
    count(*) / sum(count(*)) OVER (PARTITION BY model, lemma, pattern_id) AS share  --: Their share of the tag's lines.
FROM detail.test_prediction
GROUP BY model, lemma, pattern_id, predicted_pattern;
