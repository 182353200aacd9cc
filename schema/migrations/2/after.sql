-- From format 1 to 2, on the new tables.

-- The thresholds were settings of the diagnosis, and are now a stage of their own.
INSERT INTO result BY NAME
SELECT * REPLACE ('thresholds' AS stage, true AS stale, ['detail.threshold'] AS outputs, MAP {} AS fingerprints)
FROM result WHERE stage = 'diagnosis';
