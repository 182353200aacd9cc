-- One row per lemma and annotator, for a range of lemmas: how many more KWICs would be uncovered without them.
CREATE MACRO detail.coverage_shift(from_lemma, to_lemma) AS TABLE
WITH swung AS (
    SELECT lemma, kwic_id, annotator, sum(CASE WHEN without_it >= cover THEN 1 ELSE -1 END) AS n_gained
    FROM detail.swing(from_lemma, to_lemma, (SELECT cover FROM detail.threshold))
    CROSS JOIN detail.threshold
    GROUP BY ALL
),
covering AS (
    SELECT lemma, kwic_id, sum((appropriateness >= cover)::INTEGER) AS n_covering
    FROM appropriateness
    CROSS JOIN detail.threshold
    WHERE lemma BETWEEN from_lemma AND to_lemma
    GROUP BY ALL
),
voted AS (
    SELECT *, sum(unclassified) OVER line AS n_for, count(*) OVER line AS n
    FROM detail.coverage_vote(from_lemma, to_lemma)
    SEMI JOIN detail.kwic_coverage USING (lemma, kwic_id)
    WINDOW line AS (PARTITION BY lemma, kwic_id)
)
SELECT lemma, annotator, sum((n_covering + n_gained = 0)::INTEGER - (n_covering = 0)::INTEGER) AS n_more
FROM swung
JOIN covering USING (lemma, kwic_id)
GROUP BY lemma, annotator
UNION ALL
SELECT lemma, annotator, sum((2 * (n_for - unclassified) > n - 1)::INTEGER - (2 * n_for > n)::INTEGER)
FROM voted
WHERE n > 1
GROUP BY lemma, annotator;
