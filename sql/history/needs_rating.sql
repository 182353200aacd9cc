-- One row per pattern that edits have left in need of judging in its lemma's latest round, and why.
CREATE VIEW detail.needs_rating AS
WITH carried AS (
    SELECT lemma, pattern_id, min(change) AS reason, count(DISTINCT (kwic_id, annotator)) AS n_judgments
    FROM detail.carried_judgment
    GROUP BY lemma, pattern_id
),
first_seen AS (
    SELECT lemma, min(version) AS version
    FROM (
        SELECT lemma, round, version FROM detail.given_rating
        UNION ALL
        SELECT lemma, round, version FROM detail.given_best_pattern
    )
    SEMI JOIN (FROM round WHERE is_latest) USING (lemma, round)
    GROUP BY lemma
),
seen AS (
    SELECT lemma, pattern_now AS pattern_id FROM detail.wording SEMI JOIN first_seen USING (lemma, version)
),
-- In an entry that was only tagged, a line that a split moved is no judgment of the new pattern.
judged AS (
    SELECT lemma, pattern_id FROM rating SEMI JOIN first_seen USING (lemma)
    UNION ALL
    SELECT lemma, pattern_id FROM best_pattern ANTI JOIN detail.best_pattern_behind USING (lemma, kwic_id, annotator)
    WHERE lemma IN (SELECT lemma FROM first_seen) AND lemma NOT IN (SELECT lemma FROM detail.rating_behind)
),
new AS (
    SELECT lemma, pattern_id, 'new' AS reason, 0 AS n_judgments
    FROM pattern
    SEMI JOIN first_seen USING (lemma)
    ANTI JOIN seen USING (lemma, pattern_id)
    ANTI JOIN judged USING (lemma, pattern_id)
    ANTI JOIN carried USING (lemma, pattern_id)
),
untagged AS (
    SELECT lemma, NULL AS pattern_id, 'retired' AS reason, count(DISTINCT (kwic_id, annotator)) AS n_judgments
    FROM detail.best_pattern_behind ANTI JOIN best_pattern USING (lemma, kwic_id, annotator)
    GROUP BY lemma
)
SELECT
    lemma,
    pattern_id,  --: The pattern; NULL for the lines that lost their best pattern when it was retired.
    reason,  --: merged, reworded, new or retired.
    n_judgments  --: The number of KWICs and annotators whose judgment is carried over or was lost.
FROM (FROM carried UNION ALL FROM new UNION ALL FROM untagged);
