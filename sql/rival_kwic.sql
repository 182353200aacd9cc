-- One row per pair of patterns and KWIC that either fits: the lines behind conditional rivalry.
-- Empty until the diagnosis has run.
CREATE VIEW detail.rival_kwic AS
SELECT
    pair.lemma,
    pattern_a,
    pattern_b,
    a.kwic_id,
    a.appropriateness AS appropriateness_a,  --: The appropriateness of the first pattern.
    b.appropriateness AS appropriateness_b,  --: The appropriateness of the second pattern.
    least(appropriateness_a, appropriateness_b) AS rivalry,  --: The lower of the two.
    CASE WHEN rivalry >= fit THEN 'both' WHEN appropriateness_a >= fit THEN 'a' ELSE 'b' END
        AS fits,  --: Which of the two fit: both, a or b.
    text,  --: The line.
    target_start,  --: The number of characters before the target word; NULL if unknown.
    target_end  --: The number of characters up to the end of the target word.
FROM rival_pair AS pair
JOIN appropriateness AS a ON a.lemma = pair.lemma AND a.pattern_id = pattern_a
JOIN appropriateness AS b ON b.lemma = pair.lemma AND b.pattern_id = pattern_b AND b.kwic_id = a.kwic_id
LEFT JOIN kwic ON kwic.lemma = pair.lemma AND kwic.kwic_id = a.kwic_id
CROSS JOIN detail.threshold
WHERE greatest(a.appropriateness, b.appropriateness) >= fit;
