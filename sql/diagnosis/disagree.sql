-- A row of detail.finding for each of a range of lemmas whose agreement is known: whether annotators disagree.
-- Best patterns decide, and without them the ratings do, unless only the high ones are listed.
-- The answer is NULL if the ratings seem to agree, but are so few that chance would do as well.
CREATE MACRO detail.disagree_rule(from_lemma, to_lemma) AS TABLE
WITH own AS (
    SELECT
        *,
        count(*) OVER panel AS n_annotators,
        -- The factor by which disagreement changes without this annotator. Each meeting has two sides.
        (sum(difference) OVER panel - 2 * difference) / nullif(sum(n_met) OVER panel - 2 * n_met, 0)
            / nullif(sum(difference) OVER panel / sum(n_met) OVER panel, 0) AS factor
    FROM detail.dissent(from_lemma, to_lemma)
    WINDOW panel AS (PARTITION BY lemma)
),
spread AS (
    SELECT
        lemma,
        task,
        n_annotators,
        coalesce(detail.annotator_variance(factor - 1, n_annotators), 0) AS relative_variance,
        sum(n_met) / 2 AS n_pairs,
        1 - sum(n_opposed) / sum(n_met) AS same_half
    FROM own
    GROUP BY lemma, task, n_annotators
),
measured AS (
    SELECT
        lemma, task, n_annotators, anonymous, n_pairs,
        corrected.value AS beyond_chance,
        coalesce(same_half, raw.value) AS plain,
        least(corrected.n_items, n_lines) AS n_kwics,
        -- With no interval to go by, 1 / sqrt(n) bounds the standard error.
        coalesce(
            (greatest(corrected.high - beyond_chance, beyond_chance - corrected.low) / 1.96) ** 2, 1 / n_kwics
        ) AS kwic_variance,
        (1 - beyond_chance) ** 2 * relative_variance AS variance
    FROM spread
    JOIN detail.panel USING (lemma)
    JOIN (SELECT lemma, count(*) AS n_lines FROM detail.kwic_coverage GROUP BY lemma) USING (lemma)
    JOIN agreement AS corrected USING (lemma, task)
    JOIN (FROM agreement WHERE measure = 'raw_agreement') AS raw USING (lemma, task)
    WHERE corrected.measure = CASE task WHEN 'best' THEN 'corrected_agreement' ELSE 'alpha_ordinal' END
        AND corrected.value IS NOT NULL
        AND (task = 'best' OR NOT lists_only_high)
)
SELECT
    lemma,
    'disagree' AS question,
    task,
    n_annotators,
    CASE
        -- When one pattern takes nearly every KWIC, a stray choice or two bring corrected agreement to zero.
        WHEN beyond_chance < min_agreement AND plain < ample_agreement THEN true
        WHEN task = 'best' OR (plain >= ample_agreement AND n_pairs >= 20) THEN false
        -- By chance alone, alpha has a standard error of about 1 / sqrt(n_pairs).
        WHEN beyond_chance > 0 AND certainty(beyond_chance * sqrt(n_pairs)) = 'clear' THEN false
    END AS answer,
    least(
        (min_agreement - beyond_chance) / sqrt(kwic_variance + variance),
        -errors_above(plain, n_kwics, ample_agreement)
    ) AS errors,
    variance / (kwic_variance + variance) AS annotator_share,
    CASE
        WHEN answer IS NULL THEN NULL
        WHEN n_kwics < detail.fewest_kwics() THEN 'tentative'
        -- Without one of two annotators there is no agreement, so they are no surer than unnamed ones.
        ELSE greatest(certainty(errors), detail.surest(n_annotators, anonymous OR n_annotators = 2))
    END AS certainty
FROM measured
CROSS JOIN detail.threshold;
