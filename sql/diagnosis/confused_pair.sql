-- One row per merge to try where no ratings show rivals, for a range of lemmas: each one's three most confused pairs.
CREATE MACRO detail.confused_pair(from_lemma, to_lemma) AS TABLE
SELECT lemma, pattern_a, pattern_b
FROM pattern_confusion
SEMI JOIN (FROM diagnosis WHERE competing IS NULL) USING (lemma)
JOIN detail.panel USING (lemma)
CROSS JOIN detail.threshold
WHERE lemma BETWEEN from_lemma AND to_lemma
    AND n_kwics >= min_kwics
    AND NOT list_has_any([pattern_a, pattern_b], ['unclassified', 'not_this_verb'] || doubtful_labels)
QUALIFY row_number() OVER (PARTITION BY lemma ORDER BY n_confusions DESC, pattern_a, pattern_b) <= 3;
