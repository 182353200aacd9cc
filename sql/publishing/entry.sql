-- One row per pattern, as `pdevdb publish` gives it. Its share is counted from the tags if all of the lemma's lines are
-- tagged, and is the classifier's estimate if only some are. Without tags it is the dictionary's own, with no interval.
CREATE VIEW entry AS
WITH all_examples AS (FROM detail.entry_example)
SELECT
    lemma,
    pattern_id,
    percent,  --: Its percentage of the lemma's uses; NULL if nothing says.
    low,  --: The lower end of the percentage's 95% interval.
    high,  --: The upper end of that interval.
    n_lines,  --: How many tagged lines of the lemma the percentage rests on.
    basis,  --: Where the percentage comes from: counted, estimated or given.
    flag,  --: Set for a phrasal verb or an idiom.
    definition,  --: The pattern in PDEV notation.
    implicature,  --: What the pattern means.
    examples  --: Its examples, as in detail.entry_example.
FROM detail.entry_with('all_examples');
