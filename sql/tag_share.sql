-- One row per pattern that was chosen as the best: its share of the lemma's KWICs, as PDEV prints it.
-- The lexicographer's decisions override the annotators' choices.
CREATE VIEW tag_share AS
WITH tag AS (
    SELECT
        lemma,
        pattern_id,
        count(DISTINCT kwic_id) AS n_kwics,
        stable_sum(weight) AS total,
        stable_sum(CASE WHEN exploitation IS NOT NULL THEN weight ELSE 0 END) AS exploited
    FROM detail.weighted_tag
    WHERE pattern_id NOT IN ('unclassified', 'not_this_verb')
    GROUP BY ALL
)
SELECT
    lemma,
    pattern_id,
    n_kwics,  --: On how many KWICs it was decided on, or anyone chose it and nothing is decided.
    -- Rounding hides the last digits of the sum, which depend on the order of the rows.
    round(100 * total / sum(total) OVER (PARTITION BY lemma), 8) AS percent,  --: Of the KWICs that have a pattern.
    100 * exploited / total AS percent_exploited  --: The percentage of its KWICs that are exploitations.
FROM tag;
