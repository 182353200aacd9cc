-- One row per pattern: what the dictionary says of it, in the form in which two patterns are compared.
CREATE VIEW detail.pattern_trait AS
WITH filled AS (
    SELECT
        lemma,
        pattern_id,
        list(DISTINCT slot || ' ' || member) AS members,
        list(DISTINCT member) FILTER (slot = 'subject') AS subjects,
        list(DISTINCT member) FILTER (slot = 'object') AS objects
    FROM detail.slot_member
    GROUP BY lemma, pattern_id
),
shaped AS (
    SELECT
        lemma,
        pattern_id,
        CASE WHEN bool_or(slot = 'object' AND NOT optional) THEN 'required'
            WHEN bool_or(slot = 'object') THEN 'optional' ELSE 'none' END AS takes_object,
        bool_or(slot = 'clause' AND NOT optional) AS takes_clause,
        min(lower(marker)) FILTER (slot = 'particle' AND NOT optional) AS particle
    FROM slot
    GROUP BY lemma, pattern_id
)
SELECT
    lemma,
    pattern_id,
    rank,  --: Its rank by frequency in the entry.
    pattern_frequency.attested,  --: Whether the dictionary's corpus has a line of it.
    coalesce(string_split(frames, ' '), members) AS syntax,  --: Its WordNet frames, or else its slots' members.
    subjects,  --: The members of its subject.
    objects,  --: The members of its object.
    takes_object,  --: required, optional or none; NULL without a definition.
    takes_clause,  --: Whether it must have a clause.
    particle,  --: The particle that it must have, if any.
    synset,  --: Its WordNet synset.
    lexicographer_file,  --: The number of its semantic field in WordNet.
    string_split(lower(synonyms), ' ') AS synonyms,  --: Its synset's words, in WordNet's order.
    string_split(concat_ws(' ', verb_group, causes, see_also), ' ') AS related,  --: Synsets that WordNet links it to.
    string_split(causes, ' ') AS causes,  --: Those of them that it causes.
    string_split(derivations, ' ') AS derivations  --: The synsets of the words derived from it.
FROM detail.pattern_frequency
LEFT JOIN wordnet_sense USING (lemma, pattern_id)
LEFT JOIN filled USING (lemma, pattern_id)
LEFT JOIN shaped USING (lemma, pattern_id);
