-- One row per pattern of a tagged lemma: its share of the lines that have a pattern, counted from the tags.
CREATE VIEW detail.counted_share AS
WITH sample AS (
    SELECT lemma, stable_sum(weight) AS n_lines
    FROM detail.weighted_tag
    WHERE pattern_id NOT IN ('unclassified', 'not_this_verb')
    GROUP BY lemma
),
-- The tagged lines of these may have been picked for being unusual, as `lines --next` picks them.
partly_tagged AS (
    SELECT DISTINCT lemma FROM detail.located_line ANTI JOIN detail.weighted_tag USING (lemma, kwic_id)
),
counted AS (
    SELECT lemma, pattern_id, n_lines, coalesce(tag_share.percent, 0) / 100 AS share
    FROM pattern
    JOIN sample USING (lemma)
    LEFT JOIN tag_share USING (lemma, pattern_id)
)
SELECT
    lemma,
    pattern_id,
    100 * share AS percent,  --: Its percentage of the tagged lines.
    round(100 * greatest(wilson_end(share, n_lines, -1), 0), 4) AS low,  --: The lower end of its 95% interval.
    round(100 * least(wilson_end(share, n_lines, 1), 1), 4) AS high,  --: The upper end of that interval.
    round(n_lines)::INTEGER AS n_lines,  --: How many lines have a pattern.
    lemma NOT IN (FROM partly_tagged) AS all_tagged  --: Whether every line is tagged. If not, the count may be biased.
FROM counted;
