-- How many standard errors a share of n cases lies above a limit: the score test of a proportion.
CREATE MACRO errors_above(share, n, lim) AS (share - lim) * sqrt(n / greatest(lim * (1 - lim), 1e-9));
