-- One row per rating or best pattern that a round has kept from an earlier one, because `sheet --changed` did not ask
-- for it again or has had no answer yet. Two rounds that share such judgments are not independent.
CREATE VIEW detail.kept_judgment AS
WITH given AS (
    FROM (FROM detail.given_rating UNION ALL BY NAME FROM detail.given_best_pattern)
    JOIN round USING (lemma, round)
    WHERE lemma IN (SELECT lemma FROM round WHERE position > 1)
)
SELECT
    lemma,
    round,  --: The round that has kept it.
    first(round) OVER same_judgment AS given_in,  --: The round in which it was given.
    version,  --: The version of the entry that the annotator saw.
    kwic_id,
    pattern_id,  --: The pattern, by its id in that version.
    annotator,
    score  --: The rating as given; NULL for a best pattern.
FROM given
WINDOW same_judgment AS (PARTITION BY lemma, version, kwic_id, pattern_id, annotator, score ORDER BY position)
QUALIFY given_in <> round;
