-- One row per rating or best pattern that still counts although its pattern has been merged or reworded since it was
-- given, with the wording that its annotator saw. A merged rating has a row for each rating that it was taken from.
-- It is carried over until the annotator judges that KWIC and pattern again.
CREATE VIEW detail.carried_judgment AS
SELECT
    lemma,
    kwic_id,
    pattern_id,
    annotator,
    score,  --: The rating as given; NULL for a best pattern.
    change,  --: merged or reworded.
    old_id,  --: The id that the annotator saw.
    old_definition,  --: The definition that the annotator saw.
    old_implicature  --: The implicature that the annotator saw.
FROM (
    FROM detail.rating_behind SEMI JOIN rating USING (lemma, kwic_id, pattern_id, annotator)
    UNION ALL BY NAME
    FROM detail.best_pattern_behind SEMI JOIN best_pattern USING (lemma, kwic_id, pattern_id, annotator)
)
WHERE change IS NOT NULL;
