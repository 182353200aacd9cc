-- One row per pattern, as `pdevdb publish` gives it. Its share is counted from the tags if all of the lemma's lines are
-- tagged, and is the classifier's estimate if only some are. Without tags it is the dictionary's own, with no interval.
CREATE VIEW entry AS
WITH shares AS (
    SELECT lemma, pattern_id, percent, low, high, n_lines, 'counted' AS basis FROM detail.counted_share WHERE all_tagged
    UNION ALL
    SELECT lemma, pattern_id, estimated.percent, estimated.low, estimated.high, n_lines, 'estimated'
    FROM detail.counted_share
    JOIN detail.estimated_share AS estimated USING (lemma, pattern_id)
    WHERE NOT all_tagged
    UNION ALL
    SELECT lemma, pattern_id, percent, NULL, NULL, NULL, 'given'
    FROM pattern
    ANTI JOIN detail.counted_share USING (lemma)
    WHERE percent IS NOT NULL
),
examples AS (
    SELECT lemma, pattern_id, list(text ORDER BY place) AS examples FROM detail.entry_example GROUP BY lemma, pattern_id
)
SELECT
    lemma,
    pattern_id,
    shares.percent,  --: Its percentage of the lemma's uses; NULL if nothing says.
    low,  --: The lower end of the percentage's 95% interval.
    high,  --: The upper end of that interval.
    n_lines,  --: How many tagged lines of the lemma the percentage rests on.
    basis,  --: Where the percentage comes from: counted, estimated or given.
    flag,  --: Set for a phrasal verb or an idiom.
    definition,  --: The pattern in PDEV notation.
    implicature,  --: What the pattern means.
    coalesce(examples, []) AS examples  --: Its examples, as in detail.entry_example.
FROM pattern
LEFT JOIN shares USING (lemma, pattern_id)
LEFT JOIN examples USING (lemma, pattern_id);
