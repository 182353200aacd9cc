-- The rows of the table detail.kwic_coverage, for a range of lemmas and their numbered items. A KWIC is uncovered if
-- every pattern was rated too low on it or, in a lemma without ratings, if most annotators found no pattern for it.
-- One that is no use of the lemma never is, and has a row only if it was rated.
CREATE MACRO detail.kwic_coverage_rule(items, from_lemma, to_lemma) AS TABLE
WITH rated AS (
    SELECT
        lemma,
        kwic_id,
        arg_min(pattern_id, (-appropriateness, place)) AS nearest_pattern,
        max(appropriateness) AS best,
        count(*) AS n_rated_patterns
    FROM query_table(items)
    GROUP BY lemma, kwic_id
),
stray AS (
    SELECT *, true AS is_stray FROM detail.stray_kwic(from_lemma, to_lemma)
)
SELECT
    lemma, kwic_id, nearest_pattern, best AS appropriateness, n_rated_patterns,
    CASE WHEN best >= cover OR is_stray THEN false WHEN n_rated_patterns >= n_patterns THEN true END AS uncovered
FROM rated
LEFT JOIN stray USING (lemma, kwic_id)
JOIN (SELECT lemma, count(*) AS n_patterns FROM pattern WHERE lemma BETWEEN from_lemma AND to_lemma GROUP BY lemma)
    USING (lemma)
CROSS JOIN detail.threshold
UNION ALL
SELECT lemma, kwic_id, NULL, NULL, 0, 2 * sum(unclassified) > count(*)
FROM detail.coverage_vote(from_lemma, to_lemma)
ANTI JOIN stray USING (lemma, kwic_id)
GROUP BY lemma, kwic_id;
