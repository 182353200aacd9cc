-- One row per lemma, figure and two of its rounds: the figure in each, and its change from the earlier to the later.
-- The change's interval joins the two figures' own, as Newcombe does for two shares. It treats the rounds as
-- independent, and allows for the choice of KWICs but not of annotators.
CREATE VIEW detail.round_change AS
WITH figure AS (
    SELECT
        lemma, round, position, measure, value, low, high,
        -- Agreement that is the same on every KWIC has no interval, but might still fail on 3 KWICs in n.
        coalesce(value - low, CASE WHEN n_kwics >= detail.fewest_kwics() THEN 3 / n_kwics END) AS below,
        coalesce(high - value, CASE WHEN value = 1 THEN 0 * below ELSE below END) AS above
    FROM round
    CROSS JOIN detail.round_measure
    LEFT JOIN detail.round_figure USING (lemma, round, measure)
)
SELECT
    lemma,
    measure,  --: The figure, as in detail.round_measure.
    a.round AS round_a,  --: The earlier round.
    a.value AS value_a,  --: The figure in that round; NULL if it was not measured.
    a.low AS low_a,  --: The lower end of its interval.
    a.high AS high_a,  --: The upper end of its interval.
    b.round AS round_b,  --: The later round.
    b.value AS value_b,  --: The figure in that round; NULL if it was not measured.
    b.low AS low_b,  --: The lower end of its interval.
    b.high AS high_b,  --: The upper end of its interval.
    b.value - a.value AS change,  --: The later figure less the earlier.
    change - sqrt(b.below ** 2 + a.above ** 2) AS change_low,  --: The lower end of the change's 95% interval.
    change + sqrt(b.above ** 2 + a.below ** 2) AS change_high  --: The upper end of that interval.
FROM figure AS a
JOIN figure AS b USING (lemma, measure)
WHERE a.position < b.position AND coalesce(a.value, a.high, b.value, b.high) IS NOT NULL;
