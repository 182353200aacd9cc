-- The mean, to 12 decimals and the same whatever the order of the rows, which avg() is not. For values under a million.
CREATE MACRO stable_mean(x) AS sum((x * 1e12)::BIGINT)::DOUBLE / count(x) / 1e12;
