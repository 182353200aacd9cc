-- One row per pattern and set of merges: the merges of pattern_group, less what the diagnosis advises against.
-- The groups are a model's guess and the diagnosis is measured, so the diagnosis has the last word.
CREATE VIEW detail.advised_group AS
WITH guessed AS MATERIALIZED (
    SELECT 'worklist' AS merges, lemma, pattern_id, merged_into AS guess FROM pattern_group
    UNION ALL
    SELECT 'unaided', lemma, pattern_id, unaided_merged_into FROM pattern_group
),
member AS MATERIALIZED (  -- of a lemma that was judged
    SELECT guessed.*, commonness, list_contains(doubtful_labels, pattern_id) AS is_doubtful
    FROM guessed
    JOIN detail.panel USING (lemma)
    JOIN detail.pattern_lines USING (lemma, pattern_id)
),
distinct_pair AS (
    SELECT lemma, unnest([pattern_a, pattern_b]) AS pattern_id, unnest([pattern_b, pattern_a]) AS commoner
    FROM rival_pair WHERE NOT competing
),
pair AS MATERIALIZED (
    SELECT
        own.merges, own.lemma, own.pattern_id, other.pattern_id AS commoner, other.commonness,
        own.pattern_id <> other.pattern_id AND (own.is_doubtful OR other.is_doubtful) AS has_doubtful
    FROM member AS own
    JOIN member AS other USING (merges, lemma, guess)
    WHERE other.commonness <= own.commonness
),
-- Each pattern goes with the commonest of its group that it may join, which can be itself.
drawn AS MATERIALIZED (
    SELECT merges, lemma, pattern_id, arg_min(commoner, commonness) AS leader
    FROM pair ANTI JOIN distinct_pair USING (lemma, pattern_id, commoner)
    WHERE NOT has_doubtful
    GROUP BY merges, lemma, pattern_id
),
-- Two that may both join a third may yet differ from each other. Then the rarer stays out.
clashing AS (
    SELECT merges, lemma, pattern_id
    FROM pair
    SEMI JOIN distinct_pair USING (lemma, pattern_id, commoner)
    JOIN drawn USING (merges, lemma, pattern_id)
    JOIN (SELECT merges, lemma, pattern_id AS commoner, leader FROM drawn) USING (merges, lemma, commoner, leader)
),
part AS MATERIALIZED (
    SELECT merges, lemma, leader, list(pattern_id) AS members
    FROM drawn ANTI JOIN clashing USING (merges, lemma, pattern_id)
    GROUP BY merges, lemma, leader
),
-- If a merge within a part was tried and is not worth making, only the largest that is advised there remains.
-- That can be the whole part, although two of its patterns, alone, gain too little.
narrowed AS (
    SELECT
        merges, lemma, leader, true AS is_narrowed,
        first(patterns ORDER BY len(patterns) DESC, gain DESC, patterns) FILTER (worth_making OR promising) AS remaining
    FROM part JOIN merge_gain USING (lemma)
    WHERE list_has_all(members, patterns)
    GROUP BY merges, lemma, leader
    HAVING bool_or(starts_with(advice, 'Not worth making'))
),
advised AS (
    SELECT merges, lemma, pattern_id, arg_min(pattern_id, commonness) OVER (PARTITION BY merges, lemma, leader) AS head
    FROM (
        SELECT merges, lemma, leader, unnest(CASE WHEN is_narrowed THEN remaining ELSE members END) AS pattern_id
        FROM part LEFT JOIN narrowed USING (merges, lemma, leader)
    )
    JOIN member USING (merges, lemma, pattern_id)
)
SELECT
    merges,  --: worklist; or unaided, the merges chosen without the classifier's confusions.
    lemma,
    pattern_id,
    CASE WHEN lemma IN (SELECT lemma FROM detail.panel) THEN coalesce(head, pattern_id) ELSE guess END
        AS merged_into  --: The pattern that it is merged into, or itself.
FROM guessed
LEFT JOIN advised USING (merges, lemma, pattern_id);
