-- One row per text that says what a pattern means, in entries with two patterns or more, without its notation.
-- A WordNet gloss is short, so the glosses of the sense's hypernyms and hyponyms are added.
CREATE VIEW detail.pattern_meaning AS
WITH rival AS MATERIALIZED (
    SELECT lemma, pattern_id, definition, implicature FROM pattern QUALIFY count(*) OVER (PARTITION BY lemma) > 1
),
synset AS MATERIALIZED (SELECT DISTINCT synset, gloss, hypernyms FROM wordnet_sense),
link AS (SELECT synset AS below, unnest(string_split(hypernyms, ' ')) AS above FROM synset),
relative AS (
    SELECT below AS synset, 'hypernym' AS source, gloss FROM link JOIN synset ON synset.synset = above
    UNION ALL
    SELECT above, 'hyponym', gloss FROM link JOIN synset ON synset.synset = below
),
written AS (
    SELECT
        lemma,
        pattern_id,
        CASE WHEN implicature IS NULL THEN 'definition' ELSE 'implicature' END AS source,
        coalesce(implicature, definition) AS text
    FROM rival
    UNION ALL
    SELECT lemma, pattern_id, source, relative.gloss
    FROM rival JOIN wordnet_sense USING (lemma, pattern_id) JOIN relative USING (synset)
)
SELECT
    lemma,
    pattern_id,
    source,  --: implicature; definition, where there is no implicature; hypernym or hyponym.
    detail.plain_text(text) AS text  --: The words.
FROM written
WHERE text IS NOT NULL;
