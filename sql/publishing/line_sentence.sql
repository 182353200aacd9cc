-- One row per KWIC with a target: the sentence that holds the target, without the rest of the line.
CREATE VIEW detail.line_sentence AS
WITH cut AS (
    SELECT
        lemma,
        kwic_id,
        text,
        text[target_start + 1 : target_end] AS target,
        -- A sentence ends at a stop between a word that is no title or initial and a capital.
        ltrim(regexp_replace(
            text[:target_end], '(?s)^.*(?:\p{Ll}{4}|\b\p{Ll}+|\d) ?[.!?]["”’'')]*\s+(["“‘''(]*\p{Lu})', '\1'
        )) AS start,
        regexp_replace(
            text[target_start + 1 :], '(?s)^(.*?(?:\pL\p{Ll}{3}|\b\p{Ll}+|\p{Lu}{3}|\d) ?[.!?]["”’'')]*)\s+["“‘''(]*\p{Lu}.*', '\1'
        ) AS rest
    FROM detail.located_line
),
parts AS (
    SELECT
        *,
        start[: length(start) - length(target)] AS before,
        -- Capitals that only mark the target are not the author's.
        CASE
            WHEN target <> upper(target) OR text = upper(text) THEN target
            WHEN before = '' THEN target[1] || lower(target[2:])
            ELSE lower(target)
        END AS shown
    FROM cut
)
SELECT
    lemma,
    kwic_id,
    before || shown || rtrim(rest[length(target) + 1 :]) AS text,  --: The sentence.
    length(before)::INTEGER AS target_start,  --: The number of its characters before the target word.
    length(before || shown)::INTEGER AS target_end  --: The number of its characters up to the end of the target word.
FROM parts;
