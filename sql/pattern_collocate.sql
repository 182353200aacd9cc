-- One row per pattern and context of its tagged lines: the pattern's word sketch.
CREATE VIEW detail.pattern_collocate AS
SELECT
    lemma,
    pattern_id,
    relation,  --: What the collocate is to the verb, such as subject, object or pp_into.
    collocate,  --: The lemma at the other end.
    count(*) AS n_lines,  --: How many of the pattern's lines have the context.
    count(*) / sum(count(*)) OVER (PARTITION BY lemma, relation, collocate)
        AS share  --: Their share of the verb's lines with that context: 1 if it always means this pattern.
FROM detail.line_context
GROUP BY lemma, pattern_id, relation, collocate;
