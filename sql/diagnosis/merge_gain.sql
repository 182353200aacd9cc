-- The rows of the table merge_gain: whether each merge is worth making. `merges` names a table that has the lemma,
-- the patterns and the figures of agreement of each.
CREATE MACRO detail.merge_gain_rule(merges) AS TABLE
WITH tried AS (
    FROM query_table(merges)
),
member AS (
    SELECT lemma, patterns, unnest(patterns) AS pattern_id FROM tried
),
member_slot AS (
    FROM slot SEMI JOIN member USING (lemma, pattern_id)
),
syntax AS (
    SELECT
        lemma,
        patterns,
        string_agg(pattern_id || ' has ' || syntax, '; ' ORDER BY natural_key(pattern_id)) AS syntaxes,
        CASE WHEN count(DISTINCT syntax) > 1 THEN 'They differ in syntax: ' || syntaxes || '.' END AS caution
    FROM member
    JOIN detail.syntax_of('member_slot') USING (lemma, pattern_id)
    GROUP BY lemma, patterns
),
rivals AS (
    SELECT lemma, patterns, count(competing) AS n_known, bool_and(competing) AS all_known_compete
    FROM tried
    JOIN rival_pair USING (lemma)
    WHERE list_has_all(patterns, [pattern_a, pattern_b])
    GROUP BY lemma, patterns
),
kept AS (
    SELECT
        lemma,
        patterns,
        concat('Left alone: you decided to keep them apart', ' (' || min(reason) || ')', '.') AS decision
    FROM tried
    JOIN detail.kept_apart USING (lemma)
    WHERE list_has_all(patterns, [pattern_a, pattern_b])
    GROUP BY lemma, patterns
),
judged AS (
    SELECT
        tried.*, caution, min_gain, anonymous,
        CASE WHEN list_has_any(patterns, doubtful_labels)
            THEN 'Not advised: one of these may be no pattern, but a label for none of the above.' ELSE decision END AS bar,
        CASE
            WHEN NOT all_known_compete THEN false
            WHEN 2 * n_known = len(patterns) * (len(patterns) - 1) THEN true
        END AS competing,
        -- Where the merged pattern would take nearly every KWIC, corrected agreement has nothing left to measure.
        -- Then the merge helps if it ends a choice that annotators could not make.
        n_kwics >= detail.fewest_kwics() AND raw_after >= ample_agreement AND raw_after - raw_before >= min_gain
            AND (gain IS NULL OR agreement_before < min_agreement) AS ends_choice,
        coalesce(gain >= min_gain AND low > 0, false) AS clearly_gains,
        coalesce(clearly_gains OR ends_choice, false) AND bar IS NULL AS helps
    FROM tried
    LEFT JOIN syntax USING (lemma, patterns)
    LEFT JOIN rivals USING (lemma, patterns)
    LEFT JOIN kept USING (lemma, patterns)
    LEFT JOIN detail.panel USING (lemma)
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
    helps AND competing IS TRUE AS worth_making,
    CASE
        WHEN bar IS NOT NULL THEN bar
        WHEN worth_making AND clearly_gains
            THEN 'Worth making: the patterns compete, and annotators would clearly agree more.'
        WHEN worth_making
            THEN 'Worth making: the patterns compete for nearly every KWIC, and annotators cannot choose between them.'
        WHEN n_kwics = 0 THEN 'Cannot be judged: no two annotators judged the same KWIC.'
        WHEN helps AND competing IS NULL
            THEN 'Promising: annotators would clearly agree more. Ratings would show whether the patterns compete.'
        WHEN NOT competing AND (helps OR gain >= min_gain)
            THEN 'Not worth making: agreement would rise, but the ratings tell the patterns apart.'
        WHEN gain IS NULL AND raw_after - raw_before < min_gain THEN 'Not worth making: annotators already agree.'
        WHEN gain <= 0 THEN 'Not worth making: agreement beyond chance would not rise.'
        WHEN gain < min_gain THEN printf(  -- Rounding must not lift the gain to the threshold.
            'Not worth making: a gain of %.3f is under %g.',
            CASE WHEN round(gain, 3) < min_gain THEN gain ELSE floor(1000 * gain) / 1000 END, min_gain
        )
        ELSE 'Promising, but the gain may be luck: have more KWICs judged, or more annotators.'
    END AS advice,
    caution,
    helps AND competing IS NULL AS promising,
    n_annotators > 2 AND NOT anonymous AS covers_annotators
FROM judged;
