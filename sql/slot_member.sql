-- One row per member of a slot, as the distances see it: its semlabels, or its marker if it has none.
-- So two that-clauses match, and the particles up and down do not.
CREATE VIEW detail.slot_member AS
SELECT
    lemma,
    pattern_id,
    slot,
    label AS member  --: A semlabel, or a marker in angle brackets.
FROM slot_label
UNION ALL
SELECT lemma, pattern_id, slot, '<' || coalesce(marker, slot) || '>'
FROM slot
ANTI JOIN slot_label USING (lemma, pattern_id, slot);
