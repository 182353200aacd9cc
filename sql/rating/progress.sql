-- One row per annotator and lemma, in its latest round and in any that a workbook is waiting to open: how far they are.
-- A KWIC is done when every pattern is rated on it; or when it is tagged or decided, if no more was asked.
-- Someone for whom `sheet` wrote no workbook is measured against all of the lemma's KWICs.
CREATE VIEW detail.progress AS
WITH judged AS (
    SELECT lemma, kwic_id, annotator, count(score) AS n_rated, count(*) > count(score) AS is_tagged
    FROM (FROM rating UNION ALL BY NAME FROM best_pattern)
    GROUP BY lemma, kwic_id, annotator
),
requested AS (
    SELECT request.* REPLACE (coalesce(renamed.round, request.round) AS round), unnest(kwic_ids) AS kwic_id
    FROM detail.request AS request
    LEFT JOIN detail.renamed_round AS renamed ON renamed.lemma = request.lemma AND stated_round = request.round
),
asked AS (
    SELECT
        lemma, round, annotator, kwic_id, task = 'decisions' AS is_decision, max(written_at) AS written_at,
        arg_max(task, written_at) AS task, arg_max(n_patterns, written_at) AS n_patterns
    FROM requested
    SEMI JOIN kwic USING (lemma, kwic_id)
    ANTI JOIN (FROM round WHERE NOT is_latest) USING (lemma, round)
    GROUP BY lemma, round, annotator, kwic_id, is_decision
),
answered AS (
    SELECT
        lemma, round, annotator, is_decision, written_at,
        CASE task
            WHEN 'ratings' THEN is_latest AND n_rated >= least(n_patterns, n_patterns_now)
            WHEN 'tags' THEN is_latest AND is_tagged
            WHEN 'changes' THEN is_latest AND n_rated IS NOT NULL AND is_open IS NULL
            ELSE is_decided
        END AS is_done,
        task = 'ratings' AND is_latest AND n_rated IS NOT NULL AS is_touched
    FROM asked
    LEFT JOIN round USING (lemma, round)
    LEFT JOIN judged USING (lemma, kwic_id, annotator)
    LEFT JOIN (SELECT lemma, count(*) AS n_patterns_now FROM pattern GROUP BY lemma) USING (lemma)
    LEFT JOIN (SELECT lemma, kwic_id, true AS is_decided FROM adjudication) USING (lemma, kwic_id)
    LEFT JOIN (SELECT DISTINCT lemma, kwic_id, annotator, true AS is_open FROM detail.needs_judging)
        USING (lemma, kwic_id, annotator)
),
with_workbook AS (
    SELECT
        lemma, round, annotator, is_decision, max(written_at) AS written_at, count(*) AS n_kwics,
        count(*) FILTER (is_done) AS n_done, count(*) FILTER (is_touched AND NOT is_done) AS n_begun
    FROM answered
    GROUP BY lemma, round, annotator, is_decision
),
counted AS (
    SELECT
        lemma, annotator, count(*) AS n_judged,
        CASE WHEN max(n_rated) = 0 THEN count(*) ELSE count(*) FILTER (n_rated = n_in_use) END AS n_done
    FROM judged
    LEFT JOIN (SELECT lemma, count(DISTINCT pattern_id) AS n_in_use FROM rating GROUP BY lemma) USING (lemma)
    GROUP BY lemma, annotator
),
without_workbook AS (
    SELECT lemma, round, annotator, false AS is_decision, n_kwics, n_done, n_judged - n_done AS n_begun
    FROM counted
    JOIN detail.present_version USING (lemma)
    JOIN (SELECT lemma, count(*) AS n_kwics FROM kwic GROUP BY lemma) USING (lemma)
    ANTI JOIN (FROM with_workbook WHERE NOT is_decision) USING (lemma, round, annotator)
    ANTI JOIN (FROM annotator WHERE anonymous) USING (annotator)
)
SELECT
    lemma,
    round,  --: The round's name.
    annotator,
    is_decision,  --: Whether the work is to decide disputed KWICs.
    n_kwics,  --: The number of KWICs asked for.
    n_done,  --: How many of them are done.
    n_begun,  --: How many more have some of their answers.
    written_at  --: When the last workbook was written, in UTC; NULL if there was none.
FROM (FROM with_workbook UNION ALL BY NAME FROM without_workbook);
