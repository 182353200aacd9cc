-- One row per pair of patterns of a lemma (the paper's colempat pair), rated or not.
CREATE VIEW detail.pattern_pair AS
WITH placed AS MATERIALIZED (
    SELECT lemma, pattern_id, row_number() OVER (ORDER BY natural_key(pattern_id)) AS place FROM pattern
)
SELECT a.lemma, a.pattern_id AS pattern_a, b.pattern_id AS pattern_b
FROM placed AS a
JOIN placed AS b ON a.lemma = b.lemma AND a.place < b.place;
