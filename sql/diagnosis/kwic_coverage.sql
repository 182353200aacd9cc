-- The rows of the table detail.kwic_coverage, for a range of lemmas. A KWIC is uncovered if its best appropriateness
-- is too low or, in a lemma without ratings, if most annotators found no pattern for it.
CREATE MACRO detail.kwic_coverage_rule(from_lemma, to_lemma) AS TABLE
WITH rated AS (
    SELECT
        lemma,
        kwic_id,
        first(pattern_id ORDER BY appropriateness DESC, place) AS nearest_pattern,
        max(appropriateness) AS best,
        count(*) AS n_rated_patterns
    FROM appropriateness
    JOIN detail.pattern_order USING (pattern_id)
    WHERE lemma BETWEEN from_lemma AND to_lemma
    GROUP BY lemma, kwic_id
),
vote AS (
    SELECT
        lemma,
        kwic_id,
        bool_and(pattern_id = 'unclassified') AS unclassified,
        bool_and(pattern_id = 'not_this_verb') AS stray
    FROM detail.included_best_pattern
    ANTI JOIN rated USING (lemma)
    WHERE lemma BETWEEN from_lemma AND to_lemma
    GROUP BY lemma, kwic_id, annotator
)
SELECT lemma, kwic_id, nearest_pattern, best AS appropriateness, n_rated_patterns, best < cover AS uncovered
FROM rated
CROSS JOIN detail.threshold
UNION ALL
SELECT lemma, kwic_id, NULL, NULL, 0, 2 * sum(unclassified::INTEGER) > count(*)
FROM vote
GROUP BY lemma, kwic_id
-- A KWIC that most find to be no use of the lemma is nothing for its entry to cover.
HAVING 2 * sum(stray::INTEGER) <= count(*);
