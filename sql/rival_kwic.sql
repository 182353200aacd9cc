-- One row per pair of patterns and KWIC that either fits: the lines behind conditional rivalry.
-- Empty until the diagnosis has run.
CREATE VIEW rival_kwic AS
SELECT
    lemma,
    pattern_a,
    pattern_b,
    kwic_id,
    CASE WHEN rivalry >= fit THEN 'both' WHEN appropriateness_a >= fit THEN 'a' ELSE 'b' END
        AS fits,  --: Which of the two fit: both, a or b.
    appropriateness_a,  --: The appropriateness of the first pattern.
    appropriateness_b,  --: The appropriateness of the second pattern.
    rivalry,  --: The lower of the two.
    text  --: The line.
FROM rivalry
CROSS JOIN threshold
LEFT JOIN kwic USING (lemma, kwic_id)
WHERE greatest(appropriateness_a, appropriateness_b) >= fit;
