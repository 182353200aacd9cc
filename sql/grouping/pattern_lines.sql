-- One row per pattern: how much of the corpus it has, by the study's tags or else by the dictionary's percentages.
CREATE VIEW detail.pattern_lines AS
WITH tagged AS MATERIALIZED (
    SELECT lemma, pattern_id, stable_sum(weight) AS n_tagged FROM detail.weighted_tag GROUP BY ALL
),
known AS (
    SELECT
        lemma,
        pattern_id,
        rank,
        attested,
        CASE WHEN is_tagged THEN coalesce(tag_share.percent, 0) ELSE pattern.percent END AS share,
        CASE WHEN is_tagged THEN coalesce(n_tagged, 0) ELSE share / 100 * n_kwics_in_all END AS n_lines
    FROM pattern
    JOIN detail.pattern_frequency USING (lemma, pattern_id)
    LEFT JOIN tagged USING (lemma, pattern_id)
    LEFT JOIN tag_share USING (lemma, pattern_id)
    LEFT JOIN (SELECT DISTINCT lemma, true AS is_tagged FROM tag_share) USING (lemma)
    LEFT JOIN (SELECT lemma, count(*) AS n_kwics_in_all FROM kwic GROUP BY ALL) USING (lemma)
)
SELECT
    lemma,
    pattern_id,
    n_lines,  --: Its tagged lines or, in a lemma without tags, its percentage of the lemma's KWICs; NULL if unknown.
    share AS percent,  --: Its percentage of the lemma's uses; NULL if unknown.
    attested,  --: Whether the dictionary's corpus has a line of it.
    row_number() OVER (PARTITION BY lemma ORDER BY share DESC NULLS LAST, rank NULLS LAST, pattern_id)
        AS commonness  --: Its place in the entry, from 1 for the commonest.
FROM known;
