-- The standard errors from which an answer is likely.
CREATE MACRO detail.likely_from() AS 0.842;

-- How sure an answer is, from how many standard errors its evidence lies past the threshold, on either side:
-- clear from 1.645 (95%, one-sided), likely from 0.842 (80%), and otherwise tentative. The words sort in that order.
CREATE MACRO certainty(errors) AS
    CASE WHEN abs(errors) >= 1.645 THEN 'clear' WHEN abs(errors) >= detail.likely_from() THEN 'likely' ELSE 'tentative' END;
