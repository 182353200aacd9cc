-- One row per example that is published: all that are pinned, all that the dictionary gives, and then suggested lines
-- until the pattern has three.
CREATE VIEW detail.entry_example AS
WITH offered AS (
    SELECT lemma, pattern_id, kwic_id, 1 AS turn, 0 AS rank, coalesce(sentence.text, kwic.text) AS text,
        sentence.target_start, sentence.target_end
    FROM detail.pinned_example
    JOIN kwic USING (lemma, kwic_id)
    LEFT JOIN detail.line_sentence AS sentence USING (lemma, kwic_id)
    WHERE kwic.text IS NOT NULL
    UNION ALL
    SELECT lemma, pattern_id, NULL, 2, rowid, text, NULL, NULL FROM pattern_example
    UNION ALL
    SELECT lemma, pattern_id, kwic_id, 3, rank, text, target_start, target_end FROM detail.example_candidate
),
unrepeated AS (
    FROM offered QUALIFY row_number() OVER (PARTITION BY lemma, pattern_id, text ORDER BY turn, kwic_id) = 1
)
SELECT
    lemma,
    pattern_id,
    row_number() OVER (PARTITION BY lemma, pattern_id ORDER BY turn, rank, natural_key(kwic_id)) AS place,  --: From 1.
    ['pinned', 'dictionary', 'suggested'][turn] AS origin,  --: pinned, dictionary or suggested.
    kwic_id,
    text,  --: The example.
    target_start,  --: The number of its characters before the target word; NULL if unknown.
    target_end  --: The number of its characters up to the end of the target word.
FROM unrepeated
QUALIFY turn < 3 OR place <= 3;
