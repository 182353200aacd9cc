-- The rows of the view `entry`. `chosen` names a table with rows of detail.entry_example, which is slow to read twice.
CREATE MACRO detail.entry_with(chosen) AS TABLE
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
    SELECT lemma, pattern_id, list(text ORDER BY place) AS examples FROM query_table(chosen) GROUP BY lemma, pattern_id
)
SELECT
    lemma, pattern_id, shares.percent, low, high, n_lines, basis, flag, definition, implicature,
    coalesce(examples, []) AS examples
FROM pattern
LEFT JOIN shares USING (lemma, pattern_id)
LEFT JOIN examples USING (lemma, pattern_id);
