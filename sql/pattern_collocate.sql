-- One row per pattern and context of its parsed lines: the pattern's word sketch. A lemma's untagged lines have rows
-- too, without a pattern.
CREATE VIEW detail.pattern_collocate AS
WITH untagged AS (
    SELECT lemma, kwic_id, NULL AS pattern_id, unnest(relations) AS relation, unnest(collocates) AS collocate
    FROM detail.located_line
    ANTI JOIN detail.line_tag USING (lemma, kwic_id)
    JOIN detail.line_parse ON line_parse.line_key = line_key(text, target_start, target_end)
), context AS (
    -- A line with two objects, as in `sow wheat and barley`, is still one line with an object.
    SELECT *, count(DISTINCT kwic_id) OVER (PARTITION BY lemma, pattern_id, relation) AS n_with_relation
    FROM (FROM detail.line_context UNION ALL FROM untagged)
)
SELECT
    lemma,
    pattern_id,  --: The pattern; NULL for the untagged lines.
    relation,  --: What the collocate is to the verb, such as subject, object or pp_into.
    collocate,  --: The lemma at the other end.
    count(*) AS n_lines,  --: How many of the pattern's lines have the context.
    max(n_with_relation) AS n_relation_lines,  --: How many of the pattern's lines have the relation, with any word.
    count(*) / sum(count(*)) OVER (PARTITION BY lemma, relation, collocate, pattern_id IS NULL)
        AS share  --: Their share of the verb's tagged lines with that context: 1 if it always means this pattern.
FROM context
GROUP BY lemma, pattern_id, relation, collocate;
