-- The fewest KWICs from which a verdict can be more than tentative.
CREATE MACRO detail.fewest_kwics() AS 5;
