-- One row per pattern of an entry as it stood before a revision, with its id today: for tagged data held elsewhere.
-- Data from before any edit takes the rows with is_first. Entries whose ids all stand have no rows.
CREATE VIEW detail.pattern_map AS
SELECT
    lemma,
    old_id,  --: The id that the pattern had.
    pattern_id AS new_id,  --: Its id today; NULL if it was retired. Lines that a split moved are not told apart.
    coalesce(change, CASE WHEN old_id = pattern_id THEN 'same' ELSE 'renumbered' END)
        AS change,  --: same, renumbered, reworded, merged or retired.
    revision AS before_revision,  --: The revision up to which the old id held.
    version = min(version) OVER (PARTITION BY lemma) AS is_first  --: Whether this is the entry as it first stood.
FROM (
    FROM detail.wording_change
    WHERE version > 0
    QUALIFY version = min(version) OVER (PARTITION BY lemma, revision)
)
QUALIFY bool_or(old_id IS DISTINCT FROM pattern_id) OVER (PARTITION BY lemma, revision);
