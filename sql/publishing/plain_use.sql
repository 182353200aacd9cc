-- One row per KWIC that is a plain use of one pattern, and so might be its example. If it is tagged, most annotators
-- chose that pattern, not as an exploitation. If it is only rated, that pattern fits it and has a higher rating than any other.
CREATE VIEW detail.plain_use AS
WITH rated AS (
    SELECT
        lemma,
        kwic_id,
        pattern_id,
        appropriateness,
        appropriateness - lead(appropriateness, 1, 3) OVER best_first AS margin,
        row_number() OVER best_first AS place
    FROM appropriateness
    ANTI JOIN detail.weighted_tag USING (lemma, kwic_id)
    WINDOW best_first AS (PARTITION BY lemma, kwic_id ORDER BY appropriateness DESC)
)
SELECT
    lemma,
    kwic_id,
    pattern_id,
    stable_sum(weight) AS support  --: From 0 to 1: its share of the votes, or its lead over the next pattern.
FROM detail.weighted_tag
WHERE exploitation IS NULL AND pattern_id NOT IN ('unclassified', 'not_this_verb')
GROUP BY lemma, kwic_id, pattern_id
HAVING support > 0.5
UNION ALL
SELECT lemma, kwic_id, pattern_id, margin / 18
FROM rated
WHERE place = 1 AND margin > 0 AND appropriateness >= (SELECT coalesce(max(fit), 15) FROM detail.threshold);
