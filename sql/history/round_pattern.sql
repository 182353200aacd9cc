-- One row per pattern of each version of an entry that a round was judged on. The latest round has today's too.
CREATE VIEW detail.round_pattern AS
WITH judged AS (
    SELECT DISTINCT lemma, round, version FROM detail.given_rating
    UNION
    SELECT DISTINCT lemma, round, version FROM detail.given_best_pattern
),
seen AS (
    FROM judged JOIN detail.wording USING (lemma, version)
    UNION ALL BY NAME
    SELECT
        lemma, round, version, pattern_id, definition, implicature, pattern_id AS pattern_now,
        coalesce(lineage, pattern_id || '@' || version) AS lineage
    FROM pattern JOIN detail.present_version USING (lemma) LEFT JOIN detail.present_lineage USING (lemma, pattern_id)
),
named AS (
    SELECT *, first(pattern_id) OVER pattern_in_round AS first_id, first(version) OVER pattern_in_round AS since
    FROM seen
    WINDOW pattern_in_round AS (PARTITION BY lemma, round, lineage ORDER BY version)
)
SELECT
    lemma,
    round,  --: The round's name.
    version,  --: The entry's version.
    pattern_id,  --: The pattern's id in that version.
    CASE
        WHEN since = min(since) OVER (PARTITION BY lemma, round, first_id) THEN first_id
        ELSE first_id || ' (version ' || since || ')'
    END AS id_in_round,  --: The id under which the round first saw the pattern, which no other in the round has.
    definition,  --: Its definition in that version.
    implicature,  --: Its implicature in that version.
    pattern_now  --: The pattern that it has become; NULL if it was retired.
FROM named;
