-- How much a figure would vary with other annotators: the jackknife, from its shift as each of n is left out.
-- An aggregate. Annotators whose shift is 0 need no row.
CREATE MACRO detail.annotator_variance(shift, n) AS
    greatest((n - 1) / n * (stable_sum(shift * shift) - stable_sum(shift) ** 2 / n), 0);
