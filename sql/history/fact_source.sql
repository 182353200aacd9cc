-- One row per fact that a file gives, in its newest loaded version. A row without cells stands for all the rows that
-- its table has for that lemma and annotator.
CREATE VIEW detail.fact_source AS
SELECT
    path,  --: Where the file was.
    table_name,  --: The table of the fact.
    lemma,
    round,  --: The round of the file's judgments of that lemma.
    kwic_id,
    pattern_id,  --: The pattern, or the first of a pair, by the file's id.
    pattern_b,
    annotator,
    cells,  --: The fact's other columns as the file has them, as JSON.
    coalesce(fact.n_rows, 1) AS n_rows  --: The number of facts that this row stands for.
FROM detail.source_row AS fact
JOIN source USING (source_id)
LEFT JOIN detail.source_lemma USING (source_id, lemma)
WHERE replaced_in IS NULL;
