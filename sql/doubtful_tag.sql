-- One row per tagged line whose tag is probably wrong: the other lines make another pattern at least ten times as
-- likely, and likelier than not; or a copy of the line has another tag. Filled by `classify train`.
CREATE VIEW doubtful_tag AS
WITH tagged AS (
    FROM detail.tagged_line
)
SELECT
    line.lemma,
    line.kwic_id,
    line.pattern_id,  --: The line's tag.
    CASE WHEN line.pattern_id <> copied.pattern_id THEN copied.pattern_id ELSE predicted_pattern END
        AS suggested_pattern,  --: The pattern that it more probably has.
    CASE WHEN line.pattern_id = copied.pattern_id THEN confidence END
        AS confidence,  --: The probability of the suggested pattern; NULL if a copy is the reason.
    CASE WHEN line.pattern_id = copied.pattern_id THEN tag_confidence END
        AS tag_confidence,  --: The probability of the tag; NULL if a copy is the reason.
    CASE WHEN line.pattern_id <> copied.pattern_id THEN copied.kwic_id END
        AS identical_to,  --: The copy of the line that has the suggested pattern, if there is one.
    line.text  --: The line.
FROM tagged AS line
JOIN tagged AS copied ON copied.lemma = line.lemma AND copied.kwic_id = line.first_copy
JOIN detail.held_out_prediction AS held ON held.lemma = line.lemma AND held.kwic_id = line.first_copy
JOIN detail.classifier_pattern AS tag ON tag.lemma = line.lemma AND tag.pattern_id = copied.pattern_id
WHERE line.pattern_id <> copied.pattern_id
    -- A pattern's only line has nothing to support it, which is no sign of a mistake.
    OR (confidence > 0.5 AND confidence >= 10 * tag_confidence AND tag.n_lines > 1);
