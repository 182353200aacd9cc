-- From format 1 to 2, on the new tables.

-- The thresholds were settings of the diagnosis, and are now a stage of their own.
INSERT INTO result BY NAME
SELECT * REPLACE ('thresholds' AS stage, true AS stale, ['detail.threshold'] AS outputs, MAP {} AS fingerprints)
FROM result WHERE stage = 'diagnosis';

-- Format 1 had one round.
INSERT INTO round
SELECT lemma, '1', 1, true FROM (SELECT lemma FROM rating UNION SELECT lemma FROM best_pattern) ORDER BY lemma;

-- It did not know which file gave a fact. All go to source 0, so that no later file can drop them as its own.
INSERT INTO detail.source_lemma SELECT 0, lemma, round, 1, NULL FROM lemma LEFT JOIN round USING (lemma) ORDER BY lemma;
INSERT INTO detail.source_row BY NAME
SELECT 0 AS source_id, table_name, lemma, annotator, count(*) AS n_rows
FROM (
    SELECT 'rating' AS table_name, lemma, annotator FROM rating
    UNION ALL SELECT 'best_pattern', lemma, annotator FROM best_pattern
    UNION ALL SELECT 'entailment', lemma, annotator FROM entailment
    UNION ALL SELECT 'extra_value', lemma, annotator FROM extra_value
    UNION ALL SELECT 'pattern', lemma, NULL FROM pattern
    UNION ALL SELECT 'pattern_example', lemma, NULL FROM pattern_example
    UNION ALL SELECT 'wordnet_sense', lemma, NULL FROM wordnet_sense
    UNION ALL SELECT 'kwic', lemma, NULL FROM kwic
    UNION ALL SELECT 'kwic_feature', lemma, NULL FROM kwic_feature
    UNION ALL SELECT 'semantic_type', NULL, NULL FROM semantic_type
    UNION ALL SELECT 'label_alias', NULL, NULL FROM label_alias
)
GROUP BY ALL ORDER BY ALL;
