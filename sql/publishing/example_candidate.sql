-- One row per plain use of a pattern, ranked as an example: short, whole and typical sentences come first.
CREATE VIEW detail.example_candidate AS
-- Each step reads only the one before, so a filter on some lemmas reaches the costly cutting of sentences.
WITH use AS (
    SELECT *, list_distinct(regexp_extract_all(lower(text[target_end + 1 :]), '\pL+')[:4]) AS next_words
    FROM detail.line_sentence JOIN detail.plain_use USING (lemma, kwic_id)
),
neighbour AS (
    -- The NULL keeps a line that ends with its verb.
    SELECT * EXCLUDE (next_words), unnest(list_append(next_words, NULL)) AS word FROM use
),
counted AS (
    SELECT
        *,
        count(*) OVER (PARTITION BY lemma, pattern_id, word) AS in_pattern,
        count(*) OVER (PARTITION BY lemma, word) AS in_lemma
    FROM neighbour
),
-- A word is typical if the pattern's other lines have it, and the other patterns' lines do not.
typical AS (
    SELECT
        lemma, pattern_id, kwic_id, support, text, target_start, target_end,
        max((in_pattern - 1) / in_lemma) FILTER (word IS NOT NULL) AS typicality
    FROM counted
    GROUP BY ALL
),
scored AS (
    SELECT
        *,
        len(regexp_extract_all(text, '\S+')) AS n_words,
        regexp_matches(text, '(?s)^["“‘'']?[\p{Lu}\p{Lo}].*[.!?。] ?["”’'']?$') AS is_whole,
        regexp_matches(text, '[<>\[\]{}|\\@#*_=\x{FFFD}]|&\w+;|``|''''')
            OR len(regexp_extract_all(text, '["“”]')) % 2 = 1
            OR len(regexp_extract_all(text, '[()]')) % 2 = 1 AS has_debris,
        round(
            support + coalesce(typicality, 0) / 2 + is_whole::INTEGER - has_debris::INTEGER
            - greatest(n_words - 14, 2 * (6 - n_words), 0) / 10,
            6
        ) AS score
    FROM typical
    QUALIFY row_number() OVER (PARTITION BY lemma, pattern_id, text ORDER BY support DESC, kwic_id) = 1
)
SELECT
    lemma,
    pattern_id,
    kwic_id,
    row_number() OVER (PARTITION BY lemma, pattern_id ORDER BY score DESC, n_words, kwic_id) AS rank,  --: 1 is the best.
    score,  --: Support, half its typicality, 1 for a whole sentence; less 1 for debris and 0.1 for each word over 14.
    text,  --: The sentence.
    target_start,  --: The number of its characters before the target word.
    target_end  --: The number of its characters up to the end of the target word.
FROM scored;
