-- A key that sorts ids in natural order, 2 before 10: ORDER BY natural_key(pattern_id).
CREATE MACRO natural_key(id) AS
    -- Pad each number to 20 digits, by adding zeros and then dropping the fewest that leave 20, or a longer number.
    -- The id itself breaks ties such as 01 and 1.
    regexp_replace(
        regexp_replace(id, '\d+', '0000000000000000000\0', 'g'), '0*?(\d{20}(?:\D|$)|[1-9]\d{19})', '\1', 'g'
    ) || ' ' || id;
