-- How many standard errors a 95% interval reaches each way: Student's t at 0.975.
-- Its series in 1 / degrees, right to 0.001 from four degrees of freedom up.
CREATE MACRO t_quantile(degrees) AS
    1.959964::DOUBLE + (2.372271 + (2.822499 + (2.555850 + 1.589534 / degrees) / degrees) / degrees) / degrees;
