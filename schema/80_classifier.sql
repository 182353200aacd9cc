-- One row per pattern that the trained classifier can give. A line's score for it is the bias, plus the line's
-- vector times vector_weights, plus its lexical features times their weights in classifier_feature.
CREATE TABLE detail.classifier_pattern (
    lemma VARCHAR NOT NULL,
    pattern_id VARCHAR NOT NULL,
    position INTEGER NOT NULL,  --: The pattern's place in classifier_feature.weights, from 1.
    n_lines INTEGER NOT NULL,  --: How many tagged lines it was learnt from; 0 if from the dictionary alone.
    bias DOUBLE NOT NULL,  --: Its score before any feature counts.
    vector_weights FLOAT[] NOT NULL  --: A weight for each dimension of a line's vector; empty in a lexical model.
);

-- One row per lemma of the trained classifier.
CREATE TABLE detail.classifier_lemma (
    lemma VARCHAR NOT NULL,
    centre FLOAT[] NOT NULL  --: The mean vector of its tagged lines, which is taken off each line's vector.
);

-- One row per lemma and lexical feature of the trained classifier.
CREATE TABLE detail.classifier_feature (
    lemma VARCHAR NOT NULL,
    feature VARCHAR NOT NULL,  --: The start of a word before (<) or after (>) the verb, or the words at fixed places.
    n_lines INTEGER NOT NULL,  --: How many tagged lines have it. A rarer feature counts for more.
    weights FLOAT[] NOT NULL  --: Its weight for each pattern, in the order of classifier_pattern.position.
);

-- One row per distinct tagged line: what the trained classifier makes of it when it is left out of the training.
CREATE TABLE detail.held_out_prediction (
    lemma VARCHAR NOT NULL,
    kwic_id VARCHAR NOT NULL,
    predicted_pattern VARCHAR,  --: The pattern that the other lines point to; NULL for a lemma's only line.
    confidence DOUBLE NOT NULL,  --: The probability that it is right.
    tag_confidence DOUBLE NOT NULL,  --: The probability of the line's own tag.
    safe_precision DOUBLE NOT NULL  --: The highest precision at which a line of this confidence is still tagged.
);

-- One row per untagged KWIC of a lemma that `classify predict` has run on: the classifier's guess, which is no tag.
CREATE TABLE detail.predicted_tag (
    lemma VARCHAR NOT NULL,
    kwic_id VARCHAR NOT NULL,
    predicted_pattern VARCHAR NOT NULL,  --: The pattern; or unclassified or not_this_verb, if lines have that tag.
    confidence DOUBLE NOT NULL,  --: The probability that it is right.
    runner_up VARCHAR,  --: The next best, if there is one.
    safe_precision DOUBLE NOT NULL  --: The highest precision at which a line of this confidence is still tagged.
);

-- One row per pattern of such a lemma: its share, from the tags and from the probabilities of the untagged lines.
-- The interval allows for the classifier's errors, for the tagged lines not being random, and for the KWICs being a
-- random sample of a corpus.
CREATE TABLE detail.estimated_share (
    lemma VARCHAR NOT NULL,
    pattern_id VARCHAR NOT NULL,
    percent DOUBLE NOT NULL,  --: Of the KWICs that have a pattern, tagged or not.
    low DOUBLE NOT NULL,  --: The lower end of its 95% interval.
    high DOUBLE NOT NULL  --: The upper end.
);

-- One row per model, seed and test line of the evaluation.
CREATE TABLE detail.test_prediction (
    model VARCHAR NOT NULL,  --: The classifier: majority, paper, lexical or encoder.
    seed INTEGER NOT NULL,  --: The seed of the split into training and test lines.
    lemma VARCHAR NOT NULL,
    kwic_id VARCHAR NOT NULL,
    pattern_id VARCHAR NOT NULL,  --: The line's tag.
    predicted_pattern VARCHAR,  --: The model's pattern; NULL where the paper's system abstains.
    confidence DOUBLE,  --: The probability that it is right; NULL for majority and paper.
    safe_precision DOUBLE  --: The highest precision at which the line is still tagged; NULL for majority and paper.
);

-- One row per encoder and line that it has encoded, so that it never does so again.
CREATE TABLE detail.line_vector (
    encoder_digest VARCHAR NOT NULL,  --: What identifies the encoder's files and pooling.
    line_key VARCHAR NOT NULL,  --: The line, by the macro line_key.
    vector BLOB NOT NULL,  --: Signed bytes: the directions of the sentence, the target, the next words and those nearby.
    is_kwic BOOLEAN  --: Whether the line is a KWIC's, and not the dictionary's. Such a row goes when its KWIC has gone.
);

-- One row per parsed KWIC, with the dependency triples of its target. The view line_context spreads them out.
CREATE TABLE detail.line_parse (
    line_key VARCHAR NOT NULL,  --: The line, by the macro line_key.
    relations VARCHAR[] NOT NULL,  --: The relation of each triple.
    collocates VARCHAR[] NOT NULL  --: The collocate of each triple.
);

-- One row per dependency triple of the background corpus. Each is there from both ends: object, and object_of.
CREATE TABLE detail.triple (
    word VARCHAR NOT NULL,  --: A lemma, in lower case.
    relation VARCHAR NOT NULL,  --: What the collocate is to the word, such as subject, object, pp_into or modifier.
    collocate VARCHAR NOT NULL,  --: The lemma at the other end.
    frequency BIGINT NOT NULL CHECK (frequency > 0)  --: How often the corpus has the triple.
);

-- One row per triple whose association score is positive (El Maarouf and Baisa, equation 2).
CREATE TABLE detail.association (
    word VARCHAR NOT NULL,  --: A lemma, in lower case.
    relation VARCHAR NOT NULL,  --: What the collocate is to the word.
    collocate VARCHAR NOT NULL,  --: The lemma at the other end.
    score DOUBLE NOT NULL  --: Their mutual information in bits, times the natural logarithm of frequency + 1.
);

-- One row per word and each of its 20 nearest neighbours. The words are the verbs of the tagged lines and their
-- repeated collocates; the view word_similarity has any other pair.
CREATE TABLE detail.thesaurus (
    word VARCHAR NOT NULL,  --: A lemma, in lower case.
    neighbour VARCHAR NOT NULL,  --: A lemma that occurs in the same contexts.
    similarity DOUBLE NOT NULL  --: From 0 (no context shared) to 1.
);
