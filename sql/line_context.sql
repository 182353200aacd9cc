-- One row per context of a distinct tagged line that has been parsed: a dependency triple whose word is the target.
CREATE VIEW detail.line_context AS
SELECT
    lemma,
    kwic_id,
    pattern_id,  --: The line's tag.
    unnest(relations) AS relation,  --: What the collocate is to the target, such as subject, object or pp_into.
    unnest(collocates) AS collocate  --: The lemma at the other end.
FROM detail.tagged_line JOIN detail.line_parse ON line_parse.line_key = line_key(text, target_start, target_end)
WHERE kwic_id = first_copy;
