-- The rows of detail.kwic_coverage that count in a lemma's share of uncovered KWICs: all but those that were rated low
-- and are still not uncovered, because they are no use of the lemma.
CREATE MACRO detail.kwic_to_cover(from_lemma, to_lemma) AS TABLE
SELECT lemma, kwic_id, uncovered
FROM detail.kwic_coverage
CROSS JOIN detail.threshold
WHERE lemma BETWEEN from_lemma AND to_lemma AND (uncovered OR appropriateness >= cover) IS NOT FALSE;
