-- One row per rating of every round, as its annotator gave it: before any merge, and with retired patterns.
CREATE VIEW detail.round_rating AS
SELECT
    lemma,
    round,  --: The round's name.
    kwic_id,
    id_in_round AS pattern_id,  --: The pattern, by the id under which the round first saw it.
    annotator,
    score,  --: The rating as given, on the study's scale.
    pattern_now  --: The pattern that it has become; NULL if it was retired.
FROM (
    FROM detail.given_rating
    UNION ALL BY NAME
    FROM rating
    ANTI JOIN detail.rating_behind USING (lemma, kwic_id, pattern_id, annotator)
    JOIN detail.present_version USING (lemma)
)
JOIN detail.round_pattern USING (lemma, round, version, pattern_id);
