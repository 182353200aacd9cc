-- One row per pattern that continues one pattern of its entry's last version. A new or merged pattern has none.
CREATE VIEW detail.present_lineage AS
SELECT
    lemma,
    pattern_now AS pattern_id,
    min(lineage) AS lineage  --: As in detail.wording.
FROM (FROM detail.wording QUALIFY version = max(version) OVER (PARTITION BY lemma))
WHERE pattern_now IS NOT NULL
GROUP BY lemma, pattern_now
HAVING count(*) = 1;
