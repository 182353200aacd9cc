-- One row per KWIC that a classifier can learn from, with the pattern that most annotators chose. A KWIC is left
-- out if it has no text or no known target, if the choice is tied, or if it is unclassified or not this verb.
CREATE VIEW tagged_line AS
WITH votes AS (
    SELECT lemma, kwic_id, pattern_id
    FROM included_best_pattern
    GROUP BY lemma, kwic_id, pattern_id
    QUALIFY rank() OVER (PARTITION BY lemma, kwic_id ORDER BY count(*) DESC) = 1
), choice AS (
    SELECT lemma, kwic_id, min(pattern_id) AS pattern_id FROM votes GROUP BY lemma, kwic_id HAVING count(*) = 1
)
SELECT
    lemma,
    kwic_id,
    pattern_id,  --: The line's tag.
    text,  --: The line.
    target_start,  --: The number of characters before the target word.
    target_end,  --: The number of characters up to the end of the target word.
    first_value(kwic_id) OVER (
        PARTITION BY lemma, text, target_start ORDER BY length(kwic_id), kwic_id
    ) AS first_copy  --: The first KWIC with the same text and target. Only that one is learnt from or tested on.
FROM choice JOIN kwic USING (lemma, kwic_id)
WHERE text IS NOT NULL AND target_end IS NOT NULL AND pattern_id NOT IN ('unclassified', 'not_this_verb');
