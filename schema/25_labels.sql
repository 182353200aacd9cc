-- One row per label of a lemma that is known to mean "none of the above", or known only to look so.
CREATE TABLE detail.label_meaning (
    lemma VARCHAR NOT NULL,
    label VARCHAR NOT NULL,  --: The label, as files write it in place of a pattern's id.
    meaning VARCHAR NOT NULL  --: unclassified if files that have it are read as saying that no pattern fits; or pattern.
        CHECK (meaning IN ('unclassified', 'pattern')),
    gloss VARCHAR  --: What the annotators were told that it means, if a file said so.
);
