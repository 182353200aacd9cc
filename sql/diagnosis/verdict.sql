-- One row per lemma and verdict on it, in plain words. A lemma can have several problems. The first three verdicts are
-- the groups of Cinková and Hlávka, section 5. Empty until the diagnosis has run.
CREATE VIEW verdict AS
WITH doubted_entry AS (
    FROM pattern WHERE lemma IN (SELECT lemma FROM detail.panel WHERE len(doubtful_labels) > 0)
),
doubted AS (
    SELECT lemma, string_agg(name, ' or ' ORDER BY natural_key(pattern_id)) AS doubtful_names
    FROM detail.pattern_names('doubted_entry')
    JOIN detail.panel USING (lemma)
    WHERE list_contains(doubtful_labels, pattern_id)
    GROUP BY lemma
),
lemmas AS (
    SELECT
        *,
        coalesce(competing OR uncaptured OR disagree, false) AS troubled,
        -- Why the ratings leave a question open; empty if they leave none.
        concat_ws(
            ' ',
            CASE WHEN n_unrated_patterns > 0
                THEN printf('Not yet rated: %d of its %d patterns.', n_unrated_patterns, n_patterns) END,
            CASE WHEN has_gaps AND (n_unknown_pairs > 0 OR uncaptured IS NULL OR lists_only_high) THEN concat(
                'Ratings are missing, so ',
                CASE
                    WHEN n_unknown_pairs = 1 THEN 'whether 1 pair of patterns competes'
                    WHEN n_unknown_pairs > 1 THEN printf('whether %d pairs of patterns compete', n_unknown_pairs)
                    WHEN uncaptured IS NULL THEN 'whether the patterns cover its KWICs'
                    ELSE 'how far the ratings agree'
                END,
                ' is not known. If a gap means that the pattern does not apply, load the ratings again with ',
                '--unlisted lowest. Otherwise have the gaps rated.'
            ) END,
            CASE WHEN len(doubtful_labels) > 0 THEN printf(
                'If %s means that no pattern fits, its KWICs are uncovered: say so with load --unclassified.',
                coalesce(doubtful_names, array_to_string(doubtful_labels, ' or '))
            ) END,
            CASE WHEN ignores_kwics AND NOT troubled THEN printf(
                'With chance reckoned within each pattern, the ratings agree at only %.2f: '
                    || 'the raters may have ignored the KWICs, or the KWICs are all alike.',
                within_agreement
            ) END,
            CASE WHEN lemma IN (FROM detail.unconfirmed_lemma) THEN concat(
                'As rated, no patterns compete and few KWICs are uncovered. But ',
                CASE WHEN agreement_measured
                    THEN 'annotators share too few KWICs to tell their agreement from chance.'
                    ELSE 'no two annotators judged the same, so agreement is not known.' END
            ) END
        ) AS doubts
    FROM diagnosis
    JOIN detail.panel USING (lemma)
    LEFT JOIN doubted USING (lemma)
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
    SELECT lemma, 3, 'annotators disagree', disagree_certainty, printf(
        'Agreement on the %s is %.2f, where 0 is chance and 1 is perfect.',
        CASE disagree_task WHEN 'best' THEN 'best pattern' ELSE 'ratings' END,
        CASE disagree_task WHEN 'best' THEN agreement ELSE rating_agreement END
    )
    FROM lemmas WHERE disagree
    UNION ALL
    SELECT
        lemma, 4, 'unproblematic',
        -- The weakest of the three answers, since the words happen to sort from sure to unsure.
        greatest(competing_certainty, uncaptured_certainty, disagree_certainty),
        printf(
            'No patterns compete, and they leave %s%d of its %d KWICs uncovered.',
            CASE WHEN n_maybe_uncovered > 0 THEN 'at most ' ELSE '' END, n_uncovered + n_maybe_uncovered, n_kwics
        )
    FROM lemmas WHERE NOT troubled AND NOT competing AND doubts = ''
    UNION ALL
    SELECT lemma, 5, 'not rated', NULL, 'Its patterns were not rated side by side, so whether they compete is not known.'
    FROM lemmas WHERE NOT troubled AND n_raters = 0
    UNION ALL
    SELECT lemma, 6, 'not known', NULL, doubts
    FROM lemmas WHERE doubts <> ''
)
SELECT
    lemma,
    place,  --: The verdict's place when they are listed.
    verdict,  --: competing patterns, uncaptured KWICs, annotators disagree, unproblematic, not rated, or not known.
    certainty,  --: How sure it is, given the KWICs and the annotators: clear, likely or tentative.
    reason  --: The evidence, as a sentence.
FROM verdicts;
