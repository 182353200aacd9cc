-- One row per lemma whose ratings show no problem, but might be noise for all that is known: no two annotators judged
-- the same, or too little to tell their agreement from chance. Empty until the diagnosis has run.
CREATE VIEW detail.unconfirmed_lemma AS
SELECT lemma
FROM diagnosis
WHERE NOT competing AND NOT uncaptured AND ignores_kwics IS NOT TRUE
    AND (NOT agreement_measured OR (disagree_task IS NOT NULL AND disagree IS NULL));
