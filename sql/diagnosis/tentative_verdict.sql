-- One row per verdict that is tentative, or open for want of agreement, with the checks that it rests on: what
-- `pdevdb diagnose --show plan` plans from.
CREATE VIEW detail.tentative_verdict AS
WITH checks AS (
    SELECT lemma, 'competing patterns' AS problem, n_raters AS n_annotators, errors, annotator_share
    FROM rival_pair
    JOIN detail.panel USING (lemma)
    UNION ALL
    SELECT
        lemma,
        CASE question WHEN 'uncaptured' THEN 'uncaptured KWICs' ELSE 'annotators disagree' END,
        n_annotators, errors, annotator_share
    FROM detail.finding
)
SELECT
    lemma,
    place,  --: The verdict's place when they are listed.
    verdict,  --: The verdict.
    n_kwics,
    min(n_annotators) AS n_annotators,  --: How many annotators it rests on.
    agreement_measured,  --: Whether any two of them judged the same item.
    list(errors ORDER BY errors, annotator_share) AS errors,  --: How many standard errors past its threshold each check is.
    list(annotator_share ORDER BY errors, annotator_share)
        AS annotator_shares  --: The annotators' share of each check's variance.
FROM verdict
JOIN diagnosis USING (lemma)
JOIN checks USING (lemma)
WHERE errors IS NOT NULL AND CASE
    WHEN verdict = 'not known' THEN lemma IN (FROM detail.unconfirmed_lemma)
    ELSE certainty = 'tentative' AND verdict IN (problem, 'unproblematic')
END
GROUP BY lemma, place, verdict, n_kwics, agreement_measured;
