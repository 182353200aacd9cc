-- The rows of the table detail.kwic_coverage, for a range of lemmas and their numbered items. A KWIC is uncovered if
-- every pattern was rated too low on it or, in a lemma without ratings, if most annotators found no pattern for it.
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
)
SELECT
    lemma, kwic_id, nearest_pattern, best AS appropriateness, n_rated_patterns,
    CASE WHEN best >= cover THEN false WHEN n_rated_patterns >= n_patterns THEN true END AS uncovered
FROM rated
JOIN (SELECT lemma, count(*) AS n_patterns FROM pattern WHERE lemma BETWEEN from_lemma AND to_lemma GROUP BY lemma)
    USING (lemma)
CROSS JOIN detail.threshold
UNION ALL
SELECT lemma, kwic_id, NULL, NULL, 0, 2 * sum(unclassified) > count(*)
FROM detail.coverage_vote(from_lemma, to_lemma)
GROUP BY lemma, kwic_id
-- A KWIC that most find to be no use of the lemma is nothing for its entry to cover.
HAVING 2 * sum(stray) <= count(*);
