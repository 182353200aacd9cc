-- One row per rating that sways its item, among some rows of detail.near_item. `fit_shift` is 1 if the pattern would
-- fit the KWIC only without that rating, and -1 if it fits only with it. `cover_shift` is alike.
CREATE MACRO detail.swing(near_items) AS TABLE
SELECT
    lemma, line, place, annotator,
    appropriateness AS with_it,
    detail.appropriateness_of(n - 1, total - score, squares - score * score, scale_min, scale_max) AS without_it,
    (without_it >= fit)::INTEGER - (with_it >= fit)::INTEGER AS fit_shift,
    (without_it >= cover)::INTEGER - (with_it >= cover)::INTEGER AS cover_shift
FROM included_rating
JOIN query_table(near_items) USING (lemma, kwic_id, pattern_id)
CROSS JOIN study
CROSS JOIN detail.threshold
WHERE fit_shift <> 0 OR cover_shift <> 0;
