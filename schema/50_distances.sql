-- One row per semlabel that has a vector. The view semlabel_distance gives the distance between any two.
CREATE TABLE detail.semlabel_vector (
    label VARCHAR PRIMARY KEY,  --: The semlabel, as in slot_label.
    vector DOUBLE[] NOT NULL  --: Its embedding, scaled to length 1.
);

-- One row per method, pair of patterns of a lemma, and slot: the Hausdorff distance between the two slots.
CREATE TABLE slot_distance (
    method VARCHAR NOT NULL,
    lemma VARCHAR NOT NULL,
    pattern_a VARCHAR NOT NULL,
    pattern_b VARCHAR NOT NULL,
    slot VARCHAR NOT NULL,
    present_in VARCHAR NOT NULL,  --: Which patterns have the slot: both, a, b or neither.
    a_to_b DOUBLE,  --: How far the farthest member of A's slot is from its nearest in B's; NULL unless both have it.
    b_to_a DOUBLE,  --: The same from B to A.
    distance DOUBLE CHECK (distance >= 0)  --: The larger direction, or the method's penalty for a missing slot.
);

-- One row per method and pair of patterns of a lemma.
CREATE TABLE pattern_distance (
    method VARCHAR NOT NULL,
    lemma VARCHAR NOT NULL,
    pattern_a VARCHAR NOT NULL,
    pattern_b VARCHAR NOT NULL,
    distance DOUBLE,  --: The distance; the sum over slots, for a method with slots. NULL if a definition is missing.
    n_unmatched_slots INTEGER  --: How many slots only one of the two has; NULL for a method without slots.
);
