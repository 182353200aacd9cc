-- One row per lemma and verdict on it, in plain words. A lemma can have several problems. The first three verdicts are
-- the groups of Cinková and Hlávka, section 5. Empty until the diagnosis has run.
CREATE VIEW verdict AS
WITH lemmas AS (
    SELECT *, coalesce(competing OR uncaptured OR disagree, false) AS troubled
    FROM diagnosis
),
verdicts(lemma, place, verdict, certainty, reason) AS (
    SELECT lemma, 1, 'competing patterns', competing_certainty, concat(
        n_competing_pairs,
        CASE n_competing_pairs WHEN 1 THEN ' pair of patterns fits' ELSE ' pairs of patterns fit' END,
        ' largely the same KWICs.'
    )
    FROM lemmas WHERE competing
    UNION ALL
    SELECT lemma, 2, 'uncaptured KWICs', uncaptured_certainty,
        printf('No pattern covers %d of its %d KWICs.', n_uncovered, n_kwics)
    FROM lemmas WHERE uncaptured
    UNION ALL
    SELECT lemma, 3, 'annotators disagree', disagree_certainty,
        printf('Agreement on the best pattern is %.2f, where 0 is chance and 1 is perfect.', agreement)
    FROM lemmas WHERE disagree
    UNION ALL
    SELECT
        lemma, 4, 'unproblematic',
        -- The weakest of the three answers, since the words happen to sort from sure to unsure.
        greatest(competing_certainty, uncaptured_certainty, disagree_certainty),
        printf('No patterns compete, and they cover %d of its %d KWICs.', n_kwics - n_uncovered, n_kwics)
    FROM lemmas WHERE NOT troubled AND competing IS NOT NULL
    UNION ALL
    SELECT lemma, 5, 'not rated', NULL, 'No problem shows, but its patterns were not rated side by side.'
    FROM lemmas WHERE NOT troubled AND competing IS NULL
)
SELECT
    lemma,
    place,  --: The verdict's place when they are listed.
    verdict,  --: competing patterns, uncaptured KWICs, annotators disagree, unproblematic, or not rated.
    certainty,  --: How sure it is, given the sample: clear, likely or tentative.
    reason  --: The evidence, as a sentence.
FROM verdicts;
