-- One row per fact that a revision added or removed, with the revision's time and reason. A changed fact is one of
-- each. A load's new rows are counted by lemma and annotator, where the table had none of theirs.
CREATE VIEW history AS
SELECT
    revision,  --: The revision's number.
    made_at,  --: When it was made, in UTC.
    action,  --: What made it, such as load, merge, sql or undo.
    why,  --: The reason, if one was given.
    CASE WHEN is_added THEN 'added' ELSE 'removed' END AS change,  --: added or removed.
    table_name,  --: The table of the fact.
    lemma,
    kwic_id,
    pattern_id,  --: The pattern, or the first of a pair, by the id that it had then.
    pattern_b,
    annotator,
    cells,  --: The fact's other columns, as JSON; NULL for rows that are only counted.
    coalesce(n_rows, 1) AS n_rows,  --: The number of facts that this row stands for.
    undone_by  --: The revision that took the change back; NULL while it stands.
FROM detail.change
JOIN revision USING (revision);
