-- One row per pattern whose id or gloss looks like "none of the above", until the user has said what it is:
-- `load --unclassified LABEL` makes it no pattern, and `load --real-pattern LABEL` keeps it.
CREATE VIEW detail.doubtful_label AS
SELECT
    lemma,
    pattern_id,
    implicature AS gloss  --: Its implicature, if it has one.
FROM pattern
ANTI JOIN (SELECT lemma, label AS pattern_id FROM detail.label_meaning WHERE meaning = 'pattern')
    USING (lemma, pattern_id)
WHERE definition IS NULL  -- One that is defined in PDEV notation is a pattern.
    -- One call for the three texts, since each call compiles the expressions anew. The last is as in sow_other.
    AND list_bool_or([
        detail.looks_unclassified(text)
        FOR text IN [implicature, pattern_id, regexp_extract(pattern_id, '[_.%#:-]+(\pL{5,})$', 1)]
    ]);
