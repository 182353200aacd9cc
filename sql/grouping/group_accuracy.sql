-- One row per lemma with tagged lines and set of merges: how often the classifier is right on lines that it did not
-- learn from, if merged patterns count as one. Any merge raises that, so random merges of the same sizes stand beside it.
CREATE VIEW detail.group_accuracy AS
WITH merged AS MATERIALIZED (
    FROM detail.advised_group
),
chance AS (  -- that two given patterns fall into one group, over all ways of dealing the patterns out
    SELECT merges, lemma, sum(size * (size - 1)) / greatest(sum(size) * (sum(size) - 1), 1) AS together
    FROM (SELECT merges, lemma, merged_into, count(*) AS size FROM merged GROUP BY ALL)
    GROUP BY ALL
),
scored AS (
    SELECT
        tag.merges,
        line.lemma,
        count(*) AS n_lines,
        avg((line.pattern_id = predicted_pattern)::INTEGER) AS before,
        avg((tag.merged_into = guess.merged_into)::INTEGER) AS after
    FROM (SELECT * FROM detail.held_out_prediction JOIN detail.line_tag USING (lemma, kwic_id)) AS line
    JOIN merged AS tag ON tag.lemma = line.lemma AND tag.pattern_id = line.pattern_id
    JOIN merged AS guess ON guess.merges = tag.merges AND guess.lemma = line.lemma AND guess.pattern_id = predicted_pattern
    GROUP BY ALL
)
SELECT
    merges,  --: worklist; or unaided, the merges chosen without the classifier's confusions on these same lines.
    lemma,
    n_lines,  --: How many tagged lines were scored.
    before AS accuracy_before,  --: The share that it tags rightly now.
    after AS accuracy_after,  --: The share that it tags rightly after the merges.
    before + (1 - before) * together AS accuracy_random  --: The same to be expected of random groups of the same sizes.
FROM scored
JOIN chance USING (merges, lemma);
