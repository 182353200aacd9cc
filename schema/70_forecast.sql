-- One row per KWIC whose features were read off an automatic parse. A person's value always comes first.
CREATE TABLE detail.automatic_feature (
    lemma VARCHAR NOT NULL,
    kwic_id VARCHAR NOT NULL,
    finite BOOLEAN,  --: Whether the target verb, or its auxiliary, is finite.
    opacity VARCHAR  --: Which arguments are omitted or pronouns: none, subject, object or arguments (several).
);

-- One row per text of the view pattern_meaning, once a sentence encoder has run.
CREATE TABLE detail.meaning_vector (
    text VARCHAR NOT NULL,  --: The text, as in pattern_meaning.
    encoder VARCHAR NOT NULL,  --: The encoder's name or folder.
    identity VARCHAR,  --: A digest of the encoder's files and pooling. Only vectors with the same one can be compared.
    vector FLOAT[] NOT NULL  --: Its embedding, of length 1.
);

-- One row per word that a parser found in a slot of a pattern's lines: the members of the fillers distance.
CREATE TABLE detail.slot_filler (
    lemma VARCHAR NOT NULL,
    pattern_id VARCHAR NOT NULL,
    slot VARCHAR NOT NULL,
    word VARCHAR NOT NULL,  --: The head word's lemma. Personal pronouns count as the word person.
    n_lines INTEGER NOT NULL  --: How many of the pattern's lines have it there.
);

-- One row per pair of patterns of a lemma: what its forecast and its merge_candidate are made from.
-- No rating or best-pattern choice enters it. A value that the dictionary cannot give is NULL.
CREATE TABLE detail.forecast_predictor (
    lemma VARCHAR NOT NULL,
    pattern_a VARCHAR NOT NULL,
    pattern_b VARCHAR NOT NULL,
    meaning DOUBLE,  --: The cosine between the two patterns' meanings.
    syntax DOUBLE,  --: The share of their slot members, or of their WordNet frames, that both have.
    rank DOUBLE,  --: Minus the mean logarithm of their ranks by frequency within the entry.
    attested DOUBLE,  --: The share of the two that the dictionary's corpus attests.
    headword DOUBLE,  --: The share of the two whose WordNet synset lists the lemma first.
    wording DOUBLE,  --: The cosine between their own texts, less what all the dictionary's share. It needs an encoder.
    context DOUBLE,  --: The same, with the glosses of the senses around each in WordNet added.
    shared_words DOUBLE,  --: The cosine between the stems of their own texts, rare stems counting most.
    example_words DOUBLE,  --: The same for their examples, without the lemma.
    subject DOUBLE,  --: The share of their subjects' members that both have.
    object DOUBLE,  --: The share of their objects' members that both have.
    transitivity DOUBLE,  --: 0 if one must have an object and the other has none, and otherwise 1.
    field DOUBLE,  --: 1 if WordNet has them in one lexicographer file, and otherwise 0.
    synonyms DOUBLE,  --: The logarithm of the number of words that their synsets share, the lemma among them.
    linked DOUBLE,  --: 1 if WordNet has them in one verb group, or one causes or entails the other; otherwise 0.
    derivations DOUBLE  --: 1 if they have a derived word in common, and 0 if each has only others.
);

-- One row per pair of patterns that have texts: how far both would fit the entry's lines, by the texts alone.
CREATE TABLE detail.forecast_overlap (
    lemma VARCHAR NOT NULL,
    pattern_a VARCHAR NOT NULL,
    pattern_b VARCHAR NOT NULL,
    overlap DOUBLE,  --: The lower of their two cosines with each pattern of the entry, averaged over those patterns.
    kwic_overlap DOUBLE,  --: The same, with each pattern weighted by how many of the lemma's KWICs seem to be its own.
    context_overlap DOUBLE,  --: As overlap, with the cosines of forecast_predictor.context.
    kwic_context_overlap DOUBLE  --: The same, weighted by the KWICs.
);

-- One row per pair of patterns of a lemma: a forecast of its mean rivalry, not a measurement.
CREATE TABLE predicted_rivalry (
    lemma VARCHAR NOT NULL,
    pattern_a VARCHAR NOT NULL,
    pattern_b VARCHAR NOT NULL,
    predicted DOUBLE NOT NULL,  --: The mean rivalry that ratings are expected to show. The lemma's own are not used.
    reasons VARCHAR  --: What drives the forecast, in words.
);

-- One row per term of the model that forecasts the unrated lemmas. The table result says which model that is.
CREATE TABLE detail.forecast_weight (
    term VARCHAR NOT NULL,  --: A predictor or an overlap, less its mean in the entry; or a trait of the entry.
    weight DOUBLE NOT NULL  --: Its slope, on the logit scale of rivalry. 0 if the fit dropped it.
);

-- One row per model, measure and rated lemma: how well a model that never saw the lemma ranks its pairs.
CREATE TABLE detail.model_score (
    model VARCHAR NOT NULL,  --: A distance, a linear model, a forecast, or the baseline that knows only frequency.
    measure VARCHAR NOT NULL,  --: mean_rivalry or conditional_rivalry (Spearman), or competing (average precision).
    lemma VARCHAR NOT NULL,
    n_pairs INTEGER NOT NULL,  --: How many of the lemma's pairs were ranked.
    score DOUBLE NOT NULL  --: The score. A model that ties all the pairs has a Spearman of 0.
);

-- One row per level of detail: how much of the variance in rivalry lies between lemmas.
CREATE TABLE detail.lemma_variance (
    response VARCHAR NOT NULL,  --: rivalry (a row per KWIC and pair) or mean_rivalry (a row per pair).
    n_lemmas INTEGER NOT NULL,  --: How many lemmas have two rated KWICs or more.
    share DOUBLE,  --: The share of the variance between them, less what chance puts there; NULL if there is none.
    low DOUBLE,  --: The lower end of its 95% interval, from a jackknife over lemmas; NULL with too few of them.
    high DOUBLE  --: The upper end of that interval.
);
