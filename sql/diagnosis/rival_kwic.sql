-- One row per pair of patterns and KWIC that either fits: the lines behind conditional rivalry.
-- Empty until the diagnosis has run.
CREATE VIEW detail.rival_kwic AS
SELECT
    lemma,
    pattern_a,
    pattern_b,
    kwic_id,
    appropriateness_a,  --: The appropriateness of the first pattern.
    appropriateness_b,  --: The appropriateness of the second pattern.
    rivalry,  --: The lower of the two.
    CASE WHEN rivalry >= fit THEN 'both' WHEN appropriateness_a >= fit THEN 'a' ELSE 'b' END
        AS fits,  --: Which of the two fit: both, a or b.
    text,  --: The line.
    target_start,  --: The number of characters before the target word; NULL if unknown.
    target_end  --: The number of characters up to the end of the target word.
FROM rivalry
LEFT JOIN kwic USING (lemma, kwic_id)
CROSS JOIN detail.threshold
WHERE appropriateness_a >= fit OR appropriateness_b >= fit;
