-- One row per KWIC: a corpus line with one use of a lemma.
CREATE TABLE kwic (
    lemma VARCHAR NOT NULL,
    kwic_id VARCHAR NOT NULL CHECK (kwic_id <> ''),
    text VARCHAR,  --: The line; NULL if the ratings came without it.
    target_start INTEGER,  --: The number of characters before the target word; NULL if unknown.
    target_end INTEGER,  --: The number of characters up to the end of the target word.
    reference VARCHAR,  --: Where the corpus has the line. It need not be unique.
    PRIMARY KEY (lemma, kwic_id),
    CHECK (0 <= target_start AND target_start < target_end)
);

-- One row per annotator.
CREATE TABLE annotator (
    annotator VARCHAR PRIMARY KEY CHECK (annotator <> ''),
    excluded BOOLEAN NOT NULL DEFAULT false,  --: If true, their judgments are kept but count in no result.
    anonymous BOOLEAN NOT NULL DEFAULT false,  --: If true, this is no one person but a place in each item's list of unnamed raters.
    annotator_group VARCHAR  --: Such as experts or crowd, in lower case. The group model counts in none of the people's results.
        CHECK (annotator_group <> '' AND annotator_group = lower(annotator_group))
);

-- One row per rating: how well an annotator found that a pattern describes a KWIC.
-- Its key is lemma, kwic_id, pattern_id and annotator. pdevdb checks that key itself, since an index on it would
-- take more time and memory than the whole analysis.
CREATE TABLE rating (
    lemma VARCHAR NOT NULL,
    kwic_id VARCHAR NOT NULL,
    pattern_id VARCHAR NOT NULL,
    annotator VARCHAR NOT NULL,
    score DOUBLE NOT NULL CHECK (isfinite(score))  --: The rating as given, on the study's scale.
);

-- One row per pattern that an annotator chose as the best for a KWIC; they may choose several.
-- The tags of a concordance are such choices too. Its key is its first four columns, which pdevdb checks as for rating.
CREATE TABLE best_pattern (
    lemma VARCHAR NOT NULL,
    kwic_id VARCHAR NOT NULL,
    annotator VARCHAR NOT NULL,
    pattern_id VARCHAR NOT NULL,  --: The pattern; or unclassified (no pattern fits), or not_this_verb.
    exploitation VARCHAR  --: How the KWIC departs from the pattern: anomalous, coercion, figurative or syntax.
        CHECK (exploitation IN ('anomalous', 'coercion', 'figurative', 'syntax'))
);

-- One row per KWIC whose features a person annotated.
CREATE TABLE kwic_feature (
    lemma VARCHAR NOT NULL,
    kwic_id VARCHAR NOT NULL,
    finite BOOLEAN,  --: Whether the target verb is finite; NULL if unknown.
    opacity VARCHAR  --: What is omitted or vague: none, subject, object or arguments (several); NULL if unknown.
        CHECK (opacity IN ('none', 'subject', 'object', 'arguments')),
    PRIMARY KEY (lemma, kwic_id)
);

-- One row per judgment of whether two patterns' implicatures entail each other. A pair not listed is unknown.
-- Its key is its first four columns, which pdevdb checks as for rating.
CREATE TABLE entailment (
    lemma VARCHAR NOT NULL,
    pattern_a VARCHAR NOT NULL,
    pattern_b VARCHAR NOT NULL,
    annotator VARCHAR NOT NULL,
    mutual_entailment DOUBLE NOT NULL CHECK (mutual_entailment BETWEEN 0 AND 1),  --: From 0 (no) to 1 (yes).
    CHECK (pattern_a <> pattern_b)
);

-- One row per cell of a column that pdevdb does not know. The ids that do not apply to its table are NULL.
CREATE TABLE extra_value (
    lemma VARCHAR NOT NULL,
    kwic_id VARCHAR,
    pattern_id VARCHAR,  --: The pattern, or the first of a pair.
    pattern_b VARCHAR,
    annotator VARCHAR,
    name VARCHAR NOT NULL,  --: The column's header. `regress --formula` can use it as a predictor.
    value VARCHAR NOT NULL  --: The cell, as text.
);
