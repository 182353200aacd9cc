-- One row per pattern, with the name that people read: a short label and a few words of its meaning.
-- `patterns` names a table with lemma, pattern_id, definition and implicature, such as 'pattern'.
-- The label is the id, with a WordNet sense key cut to its numbers. Every command takes it in place of the id.
CREATE MACRO detail.pattern_names(patterns) AS TABLE
WITH shortened AS (
    SELECT
        lemma,
        pattern_id,
        rtrim(regexp_extract(pattern_id, '%(\d:\d\d:\d\d[^%]*)$', 1), ':') AS numbers,
        lower(trim(regexp_extract(pattern_id, '[^%]*$'), ': ')) AS ending,
        -- The subject that opens an implicature, with its alternatives, is mostly the same throughout an entry.
        regexp_replace(
            implicature, '^\s*(\[\[[^\]]*\]\]|\{[^}]*\}\s*[|^])(\s*\[\[[^\]]*\]\]|\s*[|^]|\s*\{[^}]*\})*', ''
        ) AS predicate,
        coalesce(nullif(detail.plain_text(predicate), ''), detail.plain_text(definition), '') AS meaning
    FROM query_table(patterns)
),
worded AS (
    SELECT
        lemma,
        pattern_id,
        CASE WHEN numbers <> '' AND count(*) OVER (PARTITION BY lemma, ending) = 1
            THEN numbers ELSE pattern_id END AS label,
        trim(split_part(regexp_replace(meaning, '[()]| ([,.])', '\1', 'g'), ';', 1)) AS clause,
        CASE WHEN length(clause) <= 44 THEN clause
            ELSE regexp_replace(clause[:42], '[,:]? \S*$', '') || '...' END AS gist
    FROM shortened
)
SELECT lemma, pattern_id, label, gist, concat(label, ' (' || nullif(gist, '') || ')') AS name FROM worded;
