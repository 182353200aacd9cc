-- One row per pattern of each earlier version of an entry, with what has happened to it since.
-- A pattern that had no wording then is taken to be unchanged, since its annotators saw one that came later.
CREATE VIEW detail.wording_change AS
SELECT
    old.lemma,
    old.version,  --: The entry's version.
    old.pattern_id AS old_id,  --: The id that the pattern had then.
    old.definition AS old_definition,  --: Its definition then.
    old.implicature AS old_implicature,  --: Its implicature then.
    old.pattern_now AS pattern_id,  --: The pattern that it has become; NULL if it was retired.
    CASE
        WHEN old.pattern_now IS NULL THEN 'retired'
        WHEN count(*) OVER (PARTITION BY old.lemma, old.version, old.pattern_now) > 1 THEN 'merged'
        WHEN old.definition IS NULL AND old.implicature IS NULL THEN NULL
        WHEN old.definition IS DISTINCT FROM pattern.definition THEN 'reworded'
        WHEN old.implicature IS DISTINCT FROM pattern.implicature THEN 'reworded'
    END AS change,  --: retired, merged or reworded; NULL if it reads the same, under whatever id.
    old.revision  --: The revision that ended the version.
FROM detail.wording AS old
LEFT JOIN pattern ON pattern.lemma = old.lemma AND pattern.pattern_id = old.pattern_now;
