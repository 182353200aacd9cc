-- One row per pair of patterns of a lemma (the paper's colempat pair), rated or not.
CREATE VIEW detail.pattern_pair AS
WITH placed AS MATERIALIZED (
    SELECT lemma, pattern_id, place FROM pattern JOIN detail.pattern_order USING (pattern_id)
)
SELECT a.lemma, a.pattern_id AS pattern_a, b.pattern_id AS pattern_b
FROM placed AS a
JOIN placed AS b ON a.lemma = b.lemma AND a.place < b.place;
