-- One row per KWIC of located_line, with the widest copy of its line. Spacing aside, a KWIC is a copy of another if
-- they are the same, or if it is some 9 characters of context or more and lies within the other, or if they agree as
-- far as both reach and that is 40 characters or more.
CREATE VIEW detail.line_copy AS
WITH side AS NOT MATERIALIZED (  -- or a query about one lemma would read the lines of all
    SELECT lemma, kwic_id, lower(text[target_start + 1 : target_end]) AS node,
        regexp_replace(reverse(text[:target_start]), '\s+|…|\.\.\.', '', 'g') AS leftwards,
        regexp_replace(text[target_end + 1:], '\s+|…|\.\.\.', '', 'g') AS rightwards
    FROM detail.located_line
), line AS NOT MATERIALIZED (
    SELECT lemma, node, leftwards, rightwards, list(kwic_id) AS kwic_ids, min(kwic_id) AS line_id
    FROM side GROUP BY lemma, node, leftwards, rightwards
), snippet AS MATERIALIZED (
    -- Only lines with a snippet in common are compared, and a stock phrase is no sign of a copy. So the work is linear.
    SELECT lemma, line_id, leftwards, rightwards, hash(leftwards[:n_left], node, rightwards[:n_right]) AS words
    FROM line, (VALUES (0, 9), (3, 6), (6, 3), (9, 0), (12, 12), (0, 24), (24, 0)) AS reach(n_left, n_right)
    WHERE length(leftwards) >= n_left AND length(rightwards) >= n_right
    QUALIFY count(*) OVER (PARTITION BY lemma, words) BETWEEN 2 AND 20
), pair AS (
    SELECT lemma, one.line_id, other.line_id AS other_id,
        length(one.leftwards || one.rightwards) AS width,
        length(other.leftwards || other.rightwards) AS other_width,
        least(length(one.leftwards), length(other.leftwards)) AS n_left,
        least(length(one.rightwards), length(other.rightwards)) AS n_right,
        -- A short line that ends in 1 is no piece of one that ends in 12.
        regexp_matches(other.leftwards[n_left : n_left + 1], '\d\d')
            OR regexp_matches(other.rightwards[n_right : n_right + 1], '\d\d') AS cuts_a_number
    FROM snippet AS one JOIN snippet AS other USING (lemma, words)
    WHERE (starts_with(other.leftwards, one.leftwards) OR starts_with(one.leftwards, other.leftwards))
        AND (starts_with(other.rightwards, one.rightwards) OR starts_with(one.rightwards, other.rightwards))
), wider AS (
    SELECT lemma, line_id, first(other_id ORDER BY other_width DESC, other_id) AS widest_id
    FROM pair
    WHERE n_left + n_right >= 40 OR (n_left + n_right = width AND NOT cuts_a_number)
    GROUP BY lemma, line_id
)
SELECT
    lemma,
    unnest(kwic_ids) AS kwic_id,
    coalesce(widest_id, line_id) AS widest_copy  --: The KWIC that stands for all copies; its own id if it has none.
FROM line LEFT JOIN wider USING (lemma, line_id);
