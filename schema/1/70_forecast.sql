-- One row per KWIC whose features were read off an automatic parse. A person's value always comes first.
CREATE TABLE automatic_feature (
    lemma VARCHAR NOT NULL,
    kwic_id VARCHAR NOT NULL,
    finite BOOLEAN,  --: Whether the target verb, or its auxiliary, is finite.
    opacity VARCHAR  --: Which arguments are omitted or pronouns: none, subject, object or arguments (several).
);

-- One row per pair of patterns of a lemma: a forecast of its mean rivalry, not a measurement.
CREATE TABLE predicted_rivalry (
    lemma VARCHAR NOT NULL,
    pattern_a VARCHAR NOT NULL,
    pattern_b VARCHAR NOT NULL,
    predicted DOUBLE NOT NULL,  --: The mean rivalry that ratings are expected to show.
    reasons VARCHAR  --: What drives the forecast, in words.
);
