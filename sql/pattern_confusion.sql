-- One row per pair of best patterns that annotators confuse: on some KWIC, one chose the first without the second and
-- another the second without the first. Either may be unclassified or not_this_verb.
CREATE VIEW pattern_confusion AS
WITH choice AS (
    SELECT lemma, kwic_id, pattern_id, count(*) AS n FROM detail.included_best_pattern GROUP BY ALL
),
ordered AS MATERIALIZED (
    SELECT *, natural_key(pattern_id) AS key FROM choice
),
together AS (
    SELECT lemma, kwic_id, a.pattern_id AS pattern_a, b.pattern_id AS pattern_b, count(*) AS n_both
    FROM detail.included_best_pattern AS a
    JOIN detail.included_best_pattern AS b USING (lemma, kwic_id, annotator)
    WHERE a.pattern_id <> b.pattern_id
    GROUP BY ALL
),
split AS (
    SELECT
        a.lemma,
        a.pattern_id AS pattern_a,
        b.pattern_id AS pattern_b,
        (a.n - coalesce(n_both, 0)) * (b.n - coalesce(n_both, 0)) AS n_splits
    FROM ordered AS a
    JOIN ordered AS b ON a.lemma = b.lemma AND a.kwic_id = b.kwic_id AND a.key < b.key
    LEFT JOIN together
        ON together.lemma = a.lemma AND together.kwic_id = a.kwic_id
        AND together.pattern_a = a.pattern_id AND together.pattern_b = b.pattern_id
)
SELECT
    lemma,
    pattern_a,
    pattern_b,
    count(*) AS n_kwics,  --: On how many KWICs they were confused.
    sum(n_splits)::BIGINT AS n_confusions,  --: How many times two annotators split between them.
    (n_confusions / sum(n_confusions) OVER (PARTITION BY lemma))::DOUBLE AS share  --: Of all the lemma's confusions.
FROM split
WHERE n_splits > 0
GROUP BY lemma, pattern_a, pattern_b;
