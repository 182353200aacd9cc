-- An end of Wilson's 95% interval for a share (0 to 1) of n cases. The side is -1 for the lower end and 1 for the upper.
CREATE MACRO wilson_end(share, n, side) AS
    (share + 1.920729 / n + side * 1.959964 * sqrt(share * (1 - share) / n + 0.960365 / n / n)) / (1 + 3.841459 / n);
