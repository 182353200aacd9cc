-- One row per headword that the dictionary or any judgment names.
CREATE TABLE lemma (
    lemma VARCHAR PRIMARY KEY CHECK (lemma <> '')
);

-- One row per pattern. A pattern that was judged but is not in the dictionary has only its id.
CREATE TABLE pattern (
    lemma VARCHAR NOT NULL,
    pattern_id VARCHAR NOT NULL CHECK (pattern_id <> ''),
    definition VARCHAR,  --: The pattern in PDEV notation, as given. For a WordNet sense, its frames.
    implicature VARCHAR,  --: What the pattern means. For a WordNet sense, its gloss unless the study has its own.
    percent DOUBLE CHECK (percent BETWEEN 0 AND 100),  --: The pattern's share of the corpus sample, if given.
    flag VARCHAR CHECK (flag IN ('phrasal', 'idiom')),  --: Set for a phrasal verb or an idiom.
    PRIMARY KEY (lemma, pattern_id)
);

-- One row per slot of a pattern's definition, told from the pattern's others by its position.
CREATE TABLE slot (
    lemma VARCHAR NOT NULL,
    pattern_id VARCHAR NOT NULL,
    position INTEGER NOT NULL CHECK (position > 0),  --: The slot's place in the definition, from 1.
    slot VARCHAR NOT NULL
        CHECK (slot IN ('subject', 'object', 'indirect_object', 'adverbial', 'clause', 'complement', 'particle')),
    optional BOOLEAN NOT NULL,  --: Whether the definition puts it in parentheses.
    marker VARCHAR,  --: Its preposition, adverbial function, clause type or particle.
    determiner VARCHAR,  --: Its determiners, which are not semlabels.
    text VARCHAR NOT NULL  --: The slot as the definition writes it.
);

-- One row per semlabel in a slot of a pattern. A pattern's adverbials are pooled, and no row is repeated.
CREATE TABLE slot_label (
    lemma VARCHAR NOT NULL,
    pattern_id VARCHAR NOT NULL,
    slot VARCHAR NOT NULL,
    label VARCHAR NOT NULL CHECK (label <> ''),  --: In lower case, without its index, and with words joined by _.
    kind VARCHAR NOT NULL CHECK (kind IN ('type', 'role', 'lexical'))  --: type, role, or lexical (a set's member).
);

-- One row per semantic type in the ontology.
CREATE TABLE semantic_type (
    type VARCHAR PRIMARY KEY,  --: The type, normalised as in slot_label.
    parent VARCHAR CHECK (parent <> type)  --: The type above it; NULL for a root.
);

-- One row per example sentence that the dictionary gives for a pattern.
CREATE TABLE pattern_example (
    lemma VARCHAR NOT NULL,
    pattern_id VARCHAR NOT NULL,
    text VARCHAR NOT NULL  --: The example. One from WordNet may use a synonym of the lemma.
);

-- One row per WordNet verb sense. Each is also a pattern. The lists in it are separated by spaces.
CREATE TABLE wordnet_sense (
    lemma VARCHAR NOT NULL,
    pattern_id VARCHAR NOT NULL,  --: The sense key.
    synset VARCHAR NOT NULL,  --: The synset's offset in data.verb.
    sense_rank INTEGER,  --: The sense's number among its lemma's, the most frequent first; NULL without index.verb.
    attested BOOLEAN,  --: Whether WordNet's tagged texts have this sense, so that its rank rests on counts.
    lexicographer_file INTEGER,  --: The number of its semantic field, from 29 (body) to 43 (weather).
    synonyms VARCHAR,  --: The synset's words in their own order, the lemma among them, with _ for a space.
    hypernyms VARCHAR,  --: The synsets directly above it.
    verb_group VARCHAR,  --: The synsets that WordNet groups with it as alike.
    frames VARCHAR,  --: The numbers of its sentence frames.
    gloss VARCHAR,  --: WordNet's gloss without the examples. It is the implicature unless the study has its own.
    definition VARCHAR,  --: Its frames as one pattern in PDEV notation.
    causes VARCHAR,  --: The synsets of what it causes to happen.
    see_also VARCHAR,  --: The synsets that it entails, or that WordNet refers to.
    derivations VARCHAR,  --: The synsets of the nouns and adjectives that are formed from it, or it from them.
    PRIMARY KEY (lemma, pattern_id)
);

-- One row per semlabel that is read as another. slot_label has only the other.
CREATE TABLE label_alias (
    alias VARCHAR PRIMARY KEY,  --: The label that definitions use, normalised as in slot_label.
    label VARCHAR NOT NULL CHECK (label <> alias)  --: The label that stands for it.
);
