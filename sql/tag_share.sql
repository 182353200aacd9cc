-- One row per pattern that was chosen as the best: its share of the lemma's KWICs, as PDEV prints it.
CREATE VIEW tag_share AS
WITH tag AS (
    SELECT
        lemma,
        pattern_id,
        count(DISTINCT kwic_id) AS n_kwics,
        stable_sum(weight) AS total,
        stable_sum(CASE WHEN exploitation IS NOT NULL THEN weight ELSE 0 END) AS exploited
    FROM weighted_tag
    WHERE pattern_id NOT IN ('unclassified', 'not_this_verb')
    GROUP BY ALL
)
SELECT
    lemma,
    pattern_id,
    n_kwics,  --: On how many KWICs anyone chose it.
    100 * total / classified AS percent,  --: Its percentage of the KWICs that have a pattern.
    100 * exploited / total AS percent_exploited  --: The percentage of its KWICs that are exploitations.
FROM tag
JOIN (SELECT lemma, stable_sum(total) AS classified FROM tag GROUP BY lemma) USING (lemma);
