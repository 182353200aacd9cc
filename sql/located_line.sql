-- One row per KWIC that has a text in which its target is known or can be found, tagged or not.
CREATE VIEW detail.located_line AS
WITH searched AS (
    -- Where the file did not mark the target, it is the first word that is the lemma's stem and a short ending.
    SELECT *, CASE WHEN target_end IS NULL THEN concat(
        '(?is)^(.*?\PL)??(', regexp_escape(regexp_replace(headword(lemma), '[ey]$', '')), '\pL{0,4})(\PL|$)'
    ) END AS search
    FROM kwic
), located AS (
    SELECT lemma, kwic_id, text,
        coalesce(target_start, length(regexp_extract(text, search, 1)))::INTEGER AS target_start,
        coalesce(target_end, length(regexp_extract(text, search, 1) || regexp_extract(text, search, 2)))::INTEGER
            AS target_end
    FROM searched
)
SELECT
    lemma,
    kwic_id,
    text,  --: The line.
    target_start,  --: The number of characters before the target word.
    target_end  --: The number of characters up to the end of the target word.
FROM located
WHERE text IS NOT NULL AND target_start < target_end;
