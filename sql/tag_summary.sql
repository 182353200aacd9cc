-- One row per lemma with best-pattern choices or tags: how many of its KWICs have no pattern, or exploit one.
-- Each percentage is of all its tagged KWICs. The lexicographer's decisions override the annotators' choices.
CREATE VIEW detail.tag_summary AS
WITH tag AS (
    SELECT *, 100 * weight AS points FROM detail.weighted_tag
),
voters AS (
    SELECT lemma, count(DISTINCT annotator) AS n FROM detail.included_best_pattern GROUP BY lemma
)
SELECT
    lemma,
    count(DISTINCT kwic_id) AS n_kwics,
    coalesce(max(voters.n), 0) AS n_annotators,  --: How many annotators tagged them.
    stable_sum(CASE WHEN pattern_id = 'unclassified' THEN points ELSE 0 END) / n_kwics
        AS percent_unclassified,  --: No pattern fits.
    stable_sum(CASE WHEN pattern_id = 'not_this_verb' THEN points ELSE 0 END) / n_kwics
        AS percent_not_this_verb,  --: The KWIC is no use of the lemma.
    stable_sum(CASE WHEN exploitation IS NOT NULL THEN points ELSE 0 END) / n_kwics
        AS percent_exploited,  --: Exploitations of any kind.
    stable_sum(CASE WHEN exploitation = 'anomalous' THEN points ELSE 0 END) / n_kwics
        AS percent_anomalous,  --: Exploitations with an anomalous argument.
    stable_sum(CASE WHEN exploitation = 'coercion' THEN points ELSE 0 END) / n_kwics
        AS percent_coercion,  --: Exploitations by coercion.
    stable_sum(CASE WHEN exploitation = 'figurative' THEN points ELSE 0 END) / n_kwics
        AS percent_figurative,  --: Figurative exploitations.
    stable_sum(CASE WHEN exploitation = 'syntax' THEN points ELSE 0 END) / n_kwics
        AS percent_syntax  --: Exploitations of syntax.
FROM tag LEFT JOIN voters USING (lemma)
GROUP BY lemma;
