-- One row per edit that follows from detail.advised_group. The table detail.worklist has the same rows, in order.
-- Entries come first by the lines that their merges would settle, then by the percentage of their uses. Where neither
-- is known, they come by the number of patterns, attested ones first, that the merges can be expected to save rightly.
CREATE VIEW detail.suggested_edit AS
WITH member AS MATERIALIZED (
    SELECT
        lemma, pattern_id, group_id, merged_into, n_lines, pattern_lines.percent, attested, commonness,
        pattern_id <> merged_into AS is_absorbed,
        CASE WHEN regexp_matches(pattern_id, '[\s"]') THEN '"' || replace(pattern_id, '"', '""') || '"'
            ELSE pattern_id END AS typed,
        coalesce(implicature, definition) AS meaning
    FROM (FROM detail.advised_group WHERE merges = 'worklist')
    JOIN (SELECT lemma, pattern_id, group_id FROM pattern_group) USING (lemma, pattern_id)
    JOIN detail.pattern_lines USING (lemma, pattern_id)
    JOIN pattern USING (lemma, pattern_id)
),
pair AS MATERIALIZED (
    SELECT candidate.*, a.merged_into AS into_a, b.merged_into AS into_b
    FROM merge_candidate AS candidate
    JOIN member AS a ON a.lemma = candidate.lemma AND a.pattern_id = candidate.pattern_a
    JOIN member AS b ON b.lemma = candidate.lemma AND b.pattern_id = candidate.pattern_b
        AND b.group_id = a.group_id
),
likelihood AS (
    SELECT
        lemma,
        into_a AS merged_into,
        stable_mean(probability) AS probability,
        first(reasons ORDER BY pair.probability DESC, pattern_a, pattern_b) AS reasons,
        count(*) > 1 AS is_mean
    FROM pair WHERE into_a = into_b GROUP BY lemma, into_a
),
merges AS (
    SELECT
        'merge' AS action,
        lemma,
        string_agg(typed, ' ' ORDER BY commonness) AS patterns,
        probability,
        round(sum(n_lines) FILTER (is_absorbed), 1) AS n_settled,
        round(sum(percent) FILTER (is_absorbed), 1) AS share_settled,
        string_agg(meaning, ' / ' ORDER BY commonness) AS meanings,
        concat(
            CASE WHEN probability < 0.5 THEN 'Perhaps' ELSE 'Probably' END,
            printf(' one sense, at %.2f', probability),
            CASE WHEN is_mean THEN ' on average (for the closest two, ' ELSE ' (' END, reasons, ').'
        ) AS why,
        probability * count(*) FILTER (is_absorbed AND attested) AS attested_saved,
        probability * count(*) FILTER (is_absorbed) AS saved
    FROM member JOIN likelihood USING (lemma, merged_into)
    GROUP BY lemma, merged_into, probability, reasons, is_mean
),
alternations AS (
    SELECT
        'keep', pair.lemma, a.typed || ' ' || b.typed, probability, NULL, NULL, a.meaning || ' / ' || b.meaning,
        'Seems only an alternation: one meaning, caused in one pattern and undergone in the other.', 0, 0
    FROM pair
    JOIN member AS a ON a.lemma = pair.lemma AND a.pattern_id = pattern_a
    JOIN member AS b ON b.lemma = pair.lemma AND b.pattern_id = pattern_b
    WHERE alternation
),
edit AS (
    SELECT
        *,
        round(sum(n_settled) OVER entry, 1) AS entry_lines,
        round(sum(share_settled) OVER entry, 1) AS entry_percent,
        round(sum(attested_saved) OVER entry, 6) AS entry_attested,
        round(sum(saved) OVER entry, 6) AS entry_saved
    FROM (SELECT * FROM merges UNION ALL SELECT * FROM alternations)
    WINDOW entry AS (PARTITION BY lemma)
)
SELECT
    action,  --: merge or keep.
    lemma,
    patterns,  --: The patterns, the commonest first in a merge. An id with a space stands in double quotes.
    round(probability, 3) AS probability,  --: The mean probability that two of them are one sense.
    n_settled AS lines_settled,  --: The lines of all its patterns but the first.
    share_settled AS percent_settled,  --: The same as a percentage of the lemma's uses.
    meanings,  --: What each pattern means.
    why,  --: The reasons.
    row_number() OVER (
        ORDER BY coalesce(entry_lines, 0) DESC, coalesce(entry_percent, 0) DESC, entry_attested DESC, entry_saved DESC,
            lemma, action,  -- keep comes before merge, which takes ids away
            n_settled DESC NULLS LAST, edit.probability DESC, patterns
    )::INTEGER AS place  --: The row's place in the worklist.
FROM edit;
