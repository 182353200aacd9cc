-- The most that a panel of annotators allows an answer to be. One person shows nothing of what others would say, and
-- raters without names cannot be left out in turn.
CREATE MACRO detail.surest(n_annotators, anonymous) AS
    CASE WHEN n_annotators < 2 THEN 'tentative' WHEN anonymous THEN 'likely' ELSE 'clear' END;
