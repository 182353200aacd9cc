-- One row per KWIC that a classifier can learn from, with its tag from line_tag. A KWIC is left out if it has no text
-- or no target to be found, if the choice is open, or if it is unclassified or not this verb.
CREATE VIEW detail.tagged_line AS
SELECT
    lemma,
    kwic_id,
    pattern_id,  --: The line's tag.
    text,  --: The line.
    target_start,  --: The number of characters before the target word.
    target_end,  --: The number of characters up to the end of the target word.
    first_value(kwic_id) OVER (
        PARTITION BY lemma, widest_copy ORDER BY length(text) DESC, natural_key(kwic_id)
    ) AS first_copy  --: The longest tagged copy of the line, by line_copy. Only that one is learnt from or tested on.
FROM detail.line_tag
JOIN detail.located_line USING (lemma, kwic_id)
JOIN detail.line_copy USING (lemma, kwic_id)
WHERE pattern_id NOT IN ('unclassified', 'not_this_verb');
