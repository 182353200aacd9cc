-- One row per rating or best pattern that edits have made it necessary to ask an annotator for. `sheet --changed` asks.
CREATE VIEW detail.needs_judging AS
WITH added AS (
    SELECT lemma, version, pattern_id
    FROM (SELECT DISTINCT lemma, version FROM detail.wording)
    JOIN pattern USING (lemma)
    ANTI JOIN (SELECT lemma, version, pattern_now AS pattern_id FROM detail.wording) USING (lemma, version, pattern_id)
),
ratings AS (
    SELECT lemma, kwic_id, annotator, pattern_id, change AS reason
    FROM detail.carried_judgment
    WHERE score IS NOT NULL
    UNION ALL
    SELECT lemma, kwic_id, annotator, pattern_id, 'new'
    FROM (SELECT DISTINCT lemma, version, kwic_id, annotator FROM detail.rating_behind)
    JOIN added USING (lemma, version)
    ANTI JOIN rating USING (lemma, kwic_id, annotator, pattern_id)
),
-- A new pattern may be the best for any line.
choices AS (
    SELECT lemma, kwic_id, annotator, NULL AS pattern_id, coalesce(change, 'new') AS reason
    FROM detail.best_pattern_behind
    LEFT JOIN (SELECT DISTINCT lemma, version, true AS has_grown FROM added) USING (lemma, version)
    WHERE change IS NOT NULL OR has_grown
)
SELECT
    lemma,
    kwic_id,
    annotator,
    pattern_id,  --: The pattern to rate; NULL for the choice of the best pattern.
    min(reason) AS reason  --: merged, reworded, retired or new.
FROM (FROM ratings UNION ALL FROM choices)
GROUP BY lemma, kwic_id, annotator, pattern_id;
