-- The mean, the same whatever the order of the rows, which avg() is not. See stable_sum.
CREATE MACRO stable_mean(x) AS stable_sum(x) / count(x);
