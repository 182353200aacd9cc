-- One row per lemma and annotator, for a range of lemmas with their numbered items and rows of detail.swing: how many
-- more KWICs would be uncovered without that annotator.
CREATE MACRO detail.coverage_shift(items, swings, from_lemma, to_lemma) AS TABLE
WITH swung AS (
    SELECT lemma, line, annotator, sum(cover_shift) AS n_gained
    FROM query_table(swings)
    WHERE cover_shift <> 0
    GROUP BY ALL
),
covering AS (
    SELECT line, any_value(lemma) AS lemma, any_value(kwic_id) AS kwic_id,
        sum((appropriateness >= cover)::INTEGER) AS n_covering
    FROM query_table(items)
    SEMI JOIN swung USING (line)
    CROSS JOIN detail.threshold
    GROUP BY line
),
voted AS (
    SELECT *, sum(unclassified) OVER kwic AS n_for, count(*) OVER kwic AS n
    FROM detail.coverage_vote(from_lemma, to_lemma)
    SEMI JOIN detail.kwic_coverage USING (lemma, kwic_id)
    WINDOW kwic AS (PARTITION BY lemma, kwic_id)
)
SELECT lemma, annotator, sum((n_covering + n_gained = 0)::INTEGER - (n_covering = 0)::INTEGER) AS n_more
FROM swung
JOIN covering USING (lemma, line)
SEMI JOIN detail.kwic_to_cover(from_lemma, to_lemma) USING (lemma, kwic_id)
GROUP BY lemma, annotator
UNION ALL
SELECT lemma, annotator, sum((2 * (n_for - unclassified) > n - 1)::INTEGER - (2 * n_for > n)::INTEGER)
FROM voted
WHERE n > 1
GROUP BY lemma, annotator;
