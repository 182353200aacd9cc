-- One row per pattern with slots: its syntax without its semlabels. Patterns that differ here are risky to merge.
CREATE VIEW detail.pattern_syntax AS
WITH part AS (
    SELECT DISTINCT
        lemma,
        pattern_id,
        list_position(['subject', 'indirect_object', 'object', 'complement', 'particle', 'clause', 'adverbial'], slot)
            AS place,
        concat(CASE WHEN optional THEN 'optional ' END, replace(slot, '_', ' '), ' "' || lower(marker) || '"') AS part
    FROM slot
)
SELECT
    lemma,
    pattern_id,
    string_agg(part, ' + ' ORDER BY place, part) AS syntax  --: Its slots, with their prepositions and particles.
FROM part
GROUP BY lemma, pattern_id;
