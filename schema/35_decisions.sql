-- One row per KWIC whose best pattern the lexicographer has decided. It overrides the annotators' votes in percentages
-- and in training, and never counts in agreement.
CREATE TABLE adjudication (
    lemma VARCHAR NOT NULL,
    kwic_id VARCHAR NOT NULL,
    pattern_id VARCHAR NOT NULL,  --: The pattern; or unclassified (no pattern fits), or not_this_verb.
    exploitation VARCHAR  --: How the KWIC departs from the pattern, as in best_pattern.
        CHECK (exploitation IN ('anomalous', 'coercion', 'figurative', 'syntax')),
    decided_by VARCHAR,  --: Who decided, if known.
    reason VARCHAR,  --: Why, if a reason was given.
    PRIMARY KEY (lemma, kwic_id)
);

-- One row per pair of patterns that the lexicographer has decided to keep apart. No merge of it is advised.
CREATE TABLE detail.kept_apart (
    lemma VARCHAR NOT NULL,
    pattern_a VARCHAR NOT NULL,
    pattern_b VARCHAR NOT NULL,
    reason VARCHAR,  --: Why, if a reason was given.
    CHECK (pattern_a <> pattern_b)
);

-- One row per KWIC that the lexicographer has pinned as an example of a pattern.
CREATE TABLE detail.pinned_example (
    lemma VARCHAR NOT NULL,
    pattern_id VARCHAR NOT NULL,
    kwic_id VARCHAR NOT NULL
);
