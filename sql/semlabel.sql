-- One row per semlabel and kind in the dictionary.
CREATE VIEW detail.semlabel AS
SELECT
    label,  --: The semlabel, as in slot_label.
    kind,  --: type, role or lexical.
    count(DISTINCT (lemma, pattern_id)) AS n_patterns,  --: How many patterns use it.
    label IN (SELECT label FROM detail.semlabel_vector) AS has_vector  --: Whether it has distances of its own.
FROM slot_label
GROUP BY label, kind;
