-- The sum, to 12 decimals and the same whatever the order of the rows, which sum() is not. For values under a million.
CREATE MACRO stable_sum(x) AS sum((x * 1e12)::BIGINT)::DOUBLE / 1e12;
