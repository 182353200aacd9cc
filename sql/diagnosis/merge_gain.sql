-- The rows of the table merge_gain: whether each merge is worth making. `merges` names a table that has the lemma,
-- the patterns and the figures of agreement of each.
CREATE MACRO detail.merge_gain_rule(merges) AS TABLE
WITH tried AS (
    FROM query_table(merges)
),
member AS (
    SELECT lemma, patterns, unnest(patterns) AS pattern_id FROM tried
),
syntax AS (
    SELECT
        lemma,
        patterns,
        string_agg(pattern_id || ' has ' || syntax, '; ' ORDER BY natural_key(pattern_id)) AS syntaxes,
        CASE WHEN count(DISTINCT syntax) > 1 THEN 'They differ in syntax: ' || syntaxes || '.' END AS caution
    FROM member
    JOIN detail.pattern_syntax USING (lemma, pattern_id)
    GROUP BY lemma, patterns
),
rivals AS (
    SELECT lemma, patterns, count(*) AS n_competing
    FROM tried
    JOIN rival_pair USING (lemma)
    WHERE competing AND list_has_all(patterns, [pattern_a, pattern_b])
    GROUP BY lemma, patterns
),
judged AS (
    SELECT
        tried.*,
        caution,
        min_gain,
        CASE WHEN n_competing_pairs IS NOT NULL
            THEN 2 * coalesce(n_competing, 0) = len(patterns) * (len(patterns) - 1) END AS competing
    FROM tried
    LEFT JOIN syntax USING (lemma, patterns)
    LEFT JOIN rivals USING (lemma, patterns)
    LEFT JOIN diagnosis USING (lemma)
    CROSS JOIN detail.threshold
)
SELECT
    lemma,
    patterns,
    CASE
        WHEN n_kwics = 0 THEN NULL
        WHEN lemma IN (SELECT lemma FROM agreement WHERE task = 'best') THEN 'choices'
        ELSE 'ratings'
    END AS basis,
    n_kwics, raw_before, raw_after, agreement_before, agreement_after, gain, low, high, competing,
    coalesce(competing AND gain >= min_gain AND low > 0, false) AS worth_making,
    CASE
        WHEN worth_making THEN 'Worth making: the patterns compete, and annotators would clearly agree more.'
        WHEN n_kwics = 0 THEN 'Cannot be judged: no two annotators judged the same KWIC.'
        WHEN gain IS NULL THEN 'Cannot be judged: all would choose the same, so chance explains their agreement.'
        WHEN gain <= 0 THEN 'Not worth making: agreement beyond chance would not rise.'
        WHEN gain < min_gain THEN printf('Not worth making: a gain of %.3f is under %g.', gain, min_gain)
        WHEN NOT competing THEN 'Not worth making: agreement would rise, but the ratings tell the patterns apart.'
        WHEN low IS NULL OR low <= 0 THEN 'Promising, but the gain may be luck: judge more KWICs.'
        ELSE 'Promising: annotators would clearly agree more. Ratings would show whether the patterns compete.'
    END AS advice,
    caution
FROM judged;
