-- One row per rating of a latest round that was given on an earlier version of its entry, under today's id.
-- The table rating has the highest of these for each KWIC, pattern and annotator. Its other rows are on today's version.
CREATE VIEW detail.rating_behind AS
SELECT
    given.lemma,
    given.kwic_id,
    seen.pattern_id,  --: The pattern today; NULL if it was retired.
    given.annotator,
    given.score,  --: The rating as given.
    seen.change,  --: retired, merged or reworded; NULL if the pattern reads the same.
    given.round,  --: The round's name.
    given.version,  --: The version of the entry that the annotator saw.
    seen.old_id,  --: The id that the annotator saw.
    seen.old_definition,  --: The definition that the annotator saw.
    seen.old_implicature  --: The implicature that the annotator saw.
FROM detail.given_rating AS given
JOIN round ON round.lemma = given.lemma AND round.round = given.round AND round.is_latest
JOIN detail.wording_change AS seen
    ON seen.lemma = given.lemma AND seen.version = given.version AND seen.old_id = given.pattern_id;
