-- How many standard errors a share of n cases lies above a limit: the score test of a proportion.
CREATE MACRO errors_above(share, n, lim) AS (share - lim) / sqrt(detail.share_variance(n, lim));
