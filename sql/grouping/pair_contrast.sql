-- One row per pair of patterns with a difference for which a pattern dictionary keeps two patterns, even of one sense.
-- phrase: they have different particles, or only one is an idiom.
-- cause: WordNet says that one causes the other.
-- alternation: one says "make" and the other "become", or one's object is the subject of the other, which has none.
-- transitivity: the same, but for a type as wide as Human or Something.
-- ratings: each fits two rated lines or more, and no line fits both.
-- This view knows only an alternation's form: merge_candidate.alternation also asks for one meaning.
CREATE VIEW detail.pair_contrast AS
WITH side AS MATERIALIZED (
    SELECT
        lemma, pattern_id, synset, causes, subjects, objects, takes_object, takes_clause, particle,
        [member FOR member IN objects IF member NOT IN ('somebody', 'something', 'anything', 'human')] AS named_objects,
        flag IS NOT DISTINCT FROM 'idiom' AS is_idiom,
        takes_object IS DISTINCT FROM 'required'
            AND regexp_matches(implicature, '(?i)(^|\]\] |^to )(become|get|grow|undergo|turn|be made)s? ') AS undergoes,
        takes_object IS DISTINCT FROM 'none'
            AND regexp_matches(implicature, '(?i)(^|\]\] |^to )(make|cause|render|convert|turn|change)s? ') AS makes
    FROM detail.pattern_trait JOIN pattern USING (lemma, pattern_id)
),
directed AS (
    SELECT
        cause.lemma,
        cause.pattern_id AS one,
        change.pattern_id AS other,
        CASE
            WHEN list_contains(cause.causes, change.synset) THEN 'cause'
            WHEN cause.makes AND change.undergoes AND NOT (change.makes AND cause.undergoes) THEN 'alternation'
            WHEN cause.takes_object = 'required' AND change.takes_object = 'none' AND NOT change.takes_clause THEN CASE
                WHEN list_has_any(cause.named_objects, change.subjects) THEN 'alternation'
                WHEN list_has_any(cause.objects, change.subjects) THEN 'transitivity'
            END
        END AS form,
        cause.is_idiom <> change.is_idiom
            OR (cause.takes_object || change.takes_object IS NOT NULL AND cause.particle IS DISTINCT FROM change.particle)
            AS is_other_phrase
    FROM side AS cause
    JOIN side AS change ON cause.lemma = change.lemma AND cause.pattern_id <> change.pattern_id
),
ordered AS (
    SELECT
        lemma,
        CASE WHEN natural_key(one) < natural_key(other) THEN [one, other] ELSE [other, one] END AS ids,
        CASE WHEN is_other_phrase THEN 'phrase' ELSE form END AS kind
    FROM directed
    WHERE form IS NOT NULL OR is_other_phrase
    UNION ALL
    SELECT lemma, [pattern_a, pattern_b], 'ratings'
    FROM rival_pair
    WHERE NOT competing AND n_both = 0 AND least(n_only_a, n_only_b) >= 2
)
SELECT
    lemma,
    ids[1] AS pattern_a,
    ids[2] AS pattern_b,
    arg_min(kind, list_position(['phrase', 'cause', 'alternation', 'transitivity', 'ratings'], kind))
        AS contrast  --: phrase, cause, alternation, transitivity or ratings.
FROM ordered
GROUP BY lemma, ids;
