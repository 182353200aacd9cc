-- One row per KWIC with a target: the sentence that holds the target, without the rest of the line.
CREATE VIEW detail.line_sentence AS
WITH cut AS (
    SELECT
        lemma,
        kwic_id,
        text,
        text[target_start + 1 : target_end] AS target,
        -- A sentence ends at a stop before a capital, unless a title or an initial has it. In tokenised text, spaces
        -- part the stop from its word and from quotation marks.
        ltrim(regexp_replace(
            text[:target_end],
            '(?s)^.*(?:(?:\pL\p{Ll}{3}|\b\p{Ll}+|\p{Lu}{3}|\d|["”’'')])[.!?]|[^\s.] [.!?])(?: ?["”’'')])*?'
                || '\s+(["“‘''(]*\p{Lu}|(?:``|[“‘(]) \p{Lu})',
            '\1'
        )) AS start,
        regexp_replace(
            text[target_start + 1 :],
            '(?s)^(.*?(?:(?:\pL\p{Ll}{3}|\b\p{Ll}+|\p{Lu}{3}|\d|["”’'')])[.!?]|[^\s.] [.!?])(?: ?["”’'')])*?)'
                || '\s+(?:["“‘''(]*\p{Lu}|(?:``|[“‘(]) \p{Lu}).*',
            '\1'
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
),
joined AS (
    SELECT *, before || shown || rtrim(rest[length(target) + 1 :]) AS sentence FROM parts
)
SELECT
    lemma,
    kwic_id,
    -- A last quotation mark that stands apart and closes nothing opens the next sentence.
    CASE WHEN suffix(sentence, ' "') AND len(string_split(sentence, '"')) % 2 = 0 THEN sentence[:-3] ELSE sentence END
        AS text,  --: The sentence.
    length(before)::INTEGER AS target_start,  --: The number of its characters before the target word.
    length(before || shown)::INTEGER AS target_end  --: The number of its characters up to the end of the target word.
FROM joined;
