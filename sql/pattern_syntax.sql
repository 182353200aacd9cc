-- The rows of detail.pattern_syntax, from the rows of the table slot that `slots` names.
CREATE MACRO detail.syntax_of(slots) AS TABLE
WITH part AS (
    SELECT DISTINCT
        lemma,
        pattern_id,
        list_position(['subject', 'indirect_object', 'object', 'complement', 'particle', 'clause', 'adverbial'], slot)
            AS place,
        concat(CASE WHEN optional THEN 'optional ' END, replace(slot, '_', ' '), ' "' || lower(marker) || '"') AS part
    FROM query_table(slots)
)
SELECT lemma, pattern_id, string_agg(part, ' + ' ORDER BY place, part) AS syntax
FROM part
GROUP BY lemma, pattern_id;

-- One row per pattern with slots: its syntax without its semlabels. Patterns that differ here are risky to merge.
CREATE VIEW detail.pattern_syntax AS
SELECT
    lemma,
    pattern_id,
    syntax  --: Its slots, with their prepositions and particles.
FROM detail.syntax_of('slot');
