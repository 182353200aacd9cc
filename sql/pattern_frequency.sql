-- One row per pattern: how common the dictionary says it is. Judgments play no part.
CREATE VIEW detail.pattern_frequency AS
WITH numbered AS (
    SELECT *, CASE WHEN pattern_id SIMILAR TO '\d[\d.]*[a-z]?' THEN natural_key(pattern_id) END AS number FROM pattern
)
SELECT
    lemma,
    pattern_id,
    CASE
        WHEN percent IS NOT NULL THEN rank() OVER (PARTITION BY lemma ORDER BY percent DESC NULLS LAST)
        WHEN sense_rank IS NOT NULL THEN sense_rank
        WHEN number IS NOT NULL THEN rank() OVER (PARTITION BY lemma ORDER BY number NULLS LAST)
    END AS rank,  --: Its rank in the entry: by percent, or else by WordNet's order, or else by its number.
    coalesce(percent > 0, attested) AS attested  --: Whether the dictionary's corpus has a line of it.
FROM numbered
LEFT JOIN wordnet_sense USING (lemma, pattern_id);
