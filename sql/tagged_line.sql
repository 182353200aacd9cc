-- One row per KWIC that a classifier can learn from, with the pattern that most annotators chose. A KWIC is left
-- out if it has no text or no target to be found, if the choice is tied, or if it is unclassified or not this verb.
CREATE VIEW detail.tagged_line AS
WITH votes AS (
    SELECT lemma, kwic_id, pattern_id
    FROM detail.included_best_pattern
    GROUP BY lemma, kwic_id, pattern_id
    QUALIFY rank() OVER (PARTITION BY lemma, kwic_id ORDER BY count(*) DESC) = 1
), choice AS (
    SELECT lemma, kwic_id, min(pattern_id) AS pattern_id FROM votes GROUP BY lemma, kwic_id HAVING count(*) = 1
), searched AS (
    -- Where the file did not mark the target, it is the first word that is the lemma's stem and a short ending.
    SELECT *, CASE WHEN target_end IS NULL THEN concat(
        '(?is)^(.*?\PL)??(', regexp_escape(regexp_replace(headword(lemma), '[ey]$', '')), '\pL{0,4})(\PL|$)'
    ) END AS search
    FROM choice JOIN kwic USING (lemma, kwic_id)
), located AS (
    SELECT lemma, kwic_id, pattern_id, text,
        coalesce(target_start, length(regexp_extract(text, search, 1)))::INTEGER AS target_start,
        coalesce(target_end, length(regexp_extract(text, search, 1) || regexp_extract(text, search, 2)))::INTEGER
            AS target_end
    FROM searched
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
FROM located
WHERE text IS NOT NULL AND target_start < target_end AND pattern_id NOT IN ('unclassified', 'not_this_verb');
