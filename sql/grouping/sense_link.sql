-- One row per link from a WordNet synset to another, or to a word.
CREATE VIEW detail.sense_link AS
WITH listed AS (
    SELECT synset, 'hypernym' AS kind, hypernyms AS targets FROM wordnet_sense
    UNION ALL
    SELECT synset, 'related', concat_ws(' ', verb_group, causes, see_also) FROM wordnet_sense
    UNION ALL
    SELECT synset, 'derivation', derivations FROM wordnet_sense
    UNION ALL
    SELECT synset, 'word', lemma FROM wordnet_sense
)
SELECT DISTINCT
    synset,  --: The synset's offset in data.verb.
    kind,  --: hypernym; related (in its verb group, caused, entailed or referred to); derivation; or word.
    unnest(string_split(targets, ' ')) AS target  --: The other synset, or the lemma.
FROM listed
WHERE targets <> '';
