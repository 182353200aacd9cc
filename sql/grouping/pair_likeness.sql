-- One row per pair of patterns of a lemma: the predictors that need no vectors.
-- The table detail.forecast_predictor has them beside the others.
CREATE VIEW detail.pair_likeness AS
WITH trait AS MATERIALIZED (
    SELECT *, (synonyms[1] = split_part(pattern_id, '%', 1))::INTEGER AS is_first FROM detail.pattern_trait
)
SELECT
    pair.lemma,
    pattern_a,
    pattern_b,
    detail.shared_part(a.syntax, b.syntax) AS syntax,  --: The share of their frames or slot members that both have.
    detail.shared_part(a.subjects, b.subjects) AS subject,  --: The same for their subjects.
    detail.shared_part(a.objects, b.objects) AS object,  --: The same for their objects.
    (a.takes_object || b.takes_object NOT IN ('requirednone', 'nonerequired'))::INTEGER
        AS transitivity,  --: 0 if one must have an object and the other has none.
    -(ln(a.rank) + ln(b.rank)) / 2 AS rank,  --: Minus the mean logarithm of their ranks.
    (a.attested::INTEGER + b.attested::INTEGER) / 2 AS attested,  --: The share of the two that are attested.
    (a.is_first + b.is_first) / 2 AS headword,  --: The share of the two whose synset lists the lemma first.
    (a.lexicographer_file = b.lexicographer_file)::INTEGER AS field,  --: 1 if they are in one lexicographer file.
    CASE WHEN a.synonyms IS NOT NULL AND b.synonyms IS NOT NULL THEN
        ln(greatest(list_unique(a.synonyms) + list_unique(b.synonyms) - list_unique(a.synonyms || b.synonyms), 1))
    END AS synonyms,  --: The logarithm of the number of words that their synsets share.
    (list_contains(a.related, b.synset) OR list_contains(b.related, a.synset))::INTEGER
        AS linked,  --: 1 if WordNet links them.
    (detail.shared_part(a.derivations, b.derivations) > 0)::INTEGER
        AS derivations  --: 1 if they have a derived word in common; NULL unless each has one.
FROM detail.pattern_pair AS pair
JOIN trait AS a ON a.lemma = pair.lemma AND a.pattern_id = pattern_a
JOIN trait AS b ON b.lemma = pair.lemma AND b.pattern_id = pattern_b;
