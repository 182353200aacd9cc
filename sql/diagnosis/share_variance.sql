-- The variance of a share of n cases, were it truly at the limit, as the score test of a proportion takes it.
CREATE MACRO detail.share_variance(n, lim) AS greatest(lim * (1 - lim), 1e-9) / n;
