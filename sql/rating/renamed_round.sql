-- One row per round that workbooks were written for, and that `load --round` has given another name.
CREATE VIEW detail.renamed_round AS
SELECT
    lemma,
    stated_round,  --: The name in the workbooks, which no round of the lemma has.
    arg_max(round, source_id) AS round  --: The round's name in the study.
FROM detail.source_lemma
ANTI JOIN (SELECT lemma, round AS stated_round FROM round) USING (lemma, stated_round)
WHERE stated_round IS NOT NULL AND round IS NOT NULL
GROUP BY lemma, stated_round;
