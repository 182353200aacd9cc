-- One row per lemma: the number of its entry's present version, and its latest round.
CREATE VIEW detail.present_version AS
SELECT
    lemma,
    greatest(coalesce(last_version, 0), 0) + 1 AS version,  --: One more than the last in detail.wording.
    coalesce(round, '1') AS round  --: The name of the latest round; 1 before there is any.
FROM (SELECT lemma FROM lemma UNION SELECT lemma FROM round)
LEFT JOIN (SELECT lemma, max(version) AS last_version FROM detail.wording GROUP BY lemma) USING (lemma)
LEFT JOIN (SELECT lemma, round FROM round WHERE is_latest) USING (lemma);
