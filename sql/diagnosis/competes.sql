-- Whether two patterns compete: both fit enough KWICs, and enough of those that either fits.
CREATE MACRO detail.competes(n_both, n_either, min_kwics, competing_share) AS
    n_both >= min_kwics AND n_both / n_either >= competing_share;
