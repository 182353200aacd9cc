-- One row per ordered pair of semlabels that have vectors, each with itself too.
-- It is computed from semlabel_vector when read, since a few thousand semlabels make many millions of pairs.
CREATE VIEW semlabel_distance AS
SELECT
    a.label AS label_a,  --: One semlabel.
    b.label AS label_b,  --: The other.
    CASE WHEN a.label = b.label THEN 0 ELSE greatest(0, 1 - list_inner_product(a.vector, b.vector)) / 2 END
        AS distance  --: 1 - (cosine + 1) / 2: from 0 (used alike) to 1.
FROM detail.semlabel_vector AS a
CROSS JOIN detail.semlabel_vector AS b;
