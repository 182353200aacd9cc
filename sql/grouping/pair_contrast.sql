-- One row per pair of patterns with a difference for which a pattern dictionary keeps two patterns, even of one sense.
-- In the causative alternation, one pattern says that something changes ("become jelly"), and the other that somebody
-- changes it ("make into jelly"). This view knows only the form: merge_candidate.alternation also asks for one meaning.
CREATE VIEW detail.pair_contrast AS
WITH side AS MATERIALIZED (
    SELECT
        lemma, pattern_id, synset, causes, subjects, objects, takes_object, takes_clause, particle,
        natural_key(pattern_id) AS key,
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
        CASE WHEN cause.key < change.key THEN cause.pattern_id ELSE change.pattern_id END AS pattern_a,
        CASE WHEN cause.key < change.key THEN change.pattern_id ELSE cause.pattern_id END AS pattern_b,
        CASE
            WHEN list_contains(cause.causes, change.synset) THEN 'cause'
            WHEN cause.makes AND change.undergoes AND NOT (change.makes AND cause.undergoes) THEN 'alternation'
            WHEN cause.takes_object = 'required' AND change.takes_object = 'none' AND NOT change.takes_clause
                AND detail.shared_part(cause.objects, change.subjects) > 0 THEN 'alternation'
        END AS form,
        cause.is_idiom <> change.is_idiom
            OR (cause.takes_object || change.takes_object IS NOT NULL AND cause.particle IS DISTINCT FROM change.particle)
            AS is_other_phrase
    FROM side AS cause
    JOIN side AS change ON cause.lemma = change.lemma AND cause.pattern_id <> change.pattern_id
)
SELECT
    lemma,
    pattern_a,
    pattern_b,
    CASE WHEN bool_or(is_other_phrase) THEN 'phrase' ELSE max(form) END
        AS contrast  --: phrase (another particle, or one idiom); cause (WordNet says so); or alternation (by its form).
FROM directed
WHERE form IS NOT NULL OR is_other_phrase
GROUP BY lemma, pattern_a, pattern_b;
