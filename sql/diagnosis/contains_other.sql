-- Whether one pattern contains another: they share enough KWICs, and it fits 80% of the other's.
CREATE MACRO detail.contains_other(n_both, n_only_other, min_kwics) AS
    n_both >= min_kwics AND n_both / (n_both + n_only_other) >= 0.8;
