-- One row per best pattern of a latest round that was chosen on an earlier version of its entry, under today's id.
CREATE VIEW detail.best_pattern_behind AS
SELECT
    given.lemma,
    given.kwic_id,
    given.annotator,
    CASE WHEN seen.old_id IS NULL THEN given.pattern_id ELSE seen.pattern_id END
        AS pattern_id,  --: The pattern today, unless a split moved the line; NULL if it was retired.
    given.exploitation,  --: How the KWIC departs from the pattern.
    seen.change,  --: retired, merged or reworded; NULL if the pattern reads the same.
    given.round,  --: The round's name.
    given.version,  --: The version of the entry that the annotator saw.
    given.pattern_id AS old_id,  --: The id that the annotator chose.
    seen.old_definition,  --: The definition that the annotator saw.
    seen.old_implicature  --: The implicature that the annotator saw.
FROM detail.given_best_pattern AS given
JOIN round ON round.lemma = given.lemma AND round.round = given.round AND round.is_latest
LEFT JOIN detail.wording_change AS seen
    ON seen.lemma = given.lemma AND seen.version = given.version AND seen.old_id = given.pattern_id;
