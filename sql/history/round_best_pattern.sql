-- One row per best pattern of every round, as its annotator chose it: before any merge or split.
CREATE VIEW detail.round_best_pattern AS
SELECT
    lemma,
    round,  --: The round's name.
    kwic_id,
    annotator,
    coalesce(id_in_round, chosen.pattern_id) AS pattern_id,  --: By the id under which the round first saw it.
    exploitation,  --: How the KWIC departs from the pattern.
    pattern_now  --: The pattern that it has become; NULL if it was retired, or is no pattern.
FROM (
    FROM detail.given_best_pattern
    UNION ALL BY NAME
    FROM best_pattern
    ANTI JOIN detail.best_pattern_behind USING (lemma, kwic_id, annotator)
    JOIN detail.present_version USING (lemma)
) AS chosen
LEFT JOIN detail.round_pattern USING (lemma, round, version, pattern_id);
