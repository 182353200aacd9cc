-- From format 1 to 2, on the old tables. Tables are then rebuilt wherever today's definition differs.

-- Format 1 did not list its own tables.
ALTER TABLE pdevdb_format ADD COLUMN tables VARCHAR[] DEFAULT [
    'pdevdb_format', 'study', 'result', 'lemma', 'pattern', 'slot', 'slot_label', 'semantic_type',
    'pattern_example', 'wordnet_sense', 'label_alias', 'kwic', 'annotator', 'rating', 'best_pattern',
    'kwic_feature', 'entailment', 'extra_value', 'source', 'semlabel_vector', 'slot_distance', 'pattern_distance',
    'correlation', 'coefficient', 'model_fit', 'agreement', 'annotator_agreement', 'threshold', 'rival_pair',
    'kwic_coverage', 'pattern_fit', 'diagnosis', 'merge_gain', 'automatic_feature', 'meaning_vector', 'slot_filler',
    'forecast_predictor', 'predicted_rivalry', 'forecast_weight', 'model_score', 'lemma_variance',
    'classifier_pattern', 'classifier_lemma', 'classifier_feature', 'held_out_prediction', 'test_prediction',
    'line_vector', 'line_parse', 'triple', 'association', 'thesaurus'
];

-- Of the versions of a file, format 1 kept a digest for those whose rows it still held. The last of them is the newest.
ALTER TABLE source ADD COLUMN source_id INTEGER;
ALTER TABLE source ADD COLUMN replaced_in INTEGER;
CREATE OR REPLACE TABLE source AS
SELECT * EXCLUDE (facts) REPLACE (
    row_number() OVER (ORDER BY rowid) AS source_id,
    if(row_number() OVER (PARTITION BY path ORDER BY facts <> '' DESC, loaded_at DESC, rowid DESC) > 1, 0, NULL)
        AS replaced_in
)
FROM source ORDER BY rowid;

-- These two predictors have a table of their own now, and the forecast is made anew.
ALTER TABLE forecast_predictor DROP COLUMN IF EXISTS overlap;
ALTER TABLE forecast_predictor DROP COLUMN IF EXISTS kwic_overlap;
