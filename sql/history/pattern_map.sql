-- One row per id that a pattern has had, with that pattern's id today: for tagged data held elsewhere. An id has
-- several rows only if it has stood for several patterns: data takes the first whose before_revision came after it was
-- tagged, and an id with no such row stands. Entries whose ids all stand have no rows.
CREATE VIEW detail.pattern_map AS
WITH held AS (
    FROM detail.wording_change
    WHERE version > 0
    QUALIFY version = min(version) OVER (PARTITION BY lemma, revision)
),
-- The two places differ by the same amount for as long as an id stands for one pattern.
spell AS (
    SELECT
        *,
        row_number() OVER (PARTITION BY lemma, old_id ORDER BY version)
            - row_number() OVER (PARTITION BY lemma, old_id, pattern_id ORDER BY version) AS spell
    FROM held
    QUALIFY bool_or(old_id IS DISTINCT FROM pattern_id) OVER (PARTITION BY lemma)
)
SELECT
    lemma,
    old_id,  --: The id that the pattern had.
    pattern_id AS new_id,  --: Its id today; NULL if it was retired. Lines that a split moved are not told apart.
    coalesce(first(change ORDER BY version), CASE WHEN old_id = pattern_id THEN 'same' ELSE 'renumbered' END)
        AS change,  --: same, renumbered, reworded, merged or retired.
    max(revision) AS before_revision,  --: The last edit before which the old id stood for this pattern.
    min(version) = min(min(version)) OVER (PARTITION BY lemma, old_id) AS is_first  --: Whether it is the id's first use.
FROM spell
GROUP BY lemma, old_id, pattern_id, spell;
