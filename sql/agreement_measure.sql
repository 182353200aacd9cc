-- One row per measure in the tables agreement and annotator_agreement.
CREATE VIEW detail.agreement_measure AS
SELECT
    place,  --: Its place when measures are listed.
    measure,  --: Its name in those tables.
    title,  --: Its name in a paper.
    meaning  --: What it says.
FROM (VALUES
    (1, 'mean_spearman', 'Mean Spearman', 'Rank correlation, averaged over pairs of annotators.'),
    (2, 'spearman', 'Spearman', 'Rank correlation between two annotators.'),
    (3, 'corrected_agreement', 'Corrected agreement', 'Overlap of the best patterns, beyond chance in the lemma.'),
    (4, 'alpha_ordinal', 'Krippendorff''s alpha, ordinal', 'Agreement beyond chance; near ranks count as close.'),
    (5, 'alpha_interval', 'Krippendorff''s alpha, interval', 'Agreement beyond chance; near scores count as close.'),
    (6, 'alpha_within_pattern', 'Alpha within patterns', 'Interval alpha, with chance reckoned within each pattern.'),
    (7, 'alpha_nominal', 'Krippendorff''s alpha, nominal', 'Agreement beyond chance; only equal judgments count.'),
    (8, 'kappa_quadratic', 'Weighted kappa, quadratic', 'Cohen''s kappa; a gap costs its square.'),
    (9, 'kappa_linear', 'Weighted kappa, linear', 'Cohen''s kappa; a gap costs its size.'),
    (10, 'kappa', 'Cohen''s kappa', 'Equal judgments beyond chance, given each annotator''s habits.'),
    (11, 'fleiss_kappa', 'Fleiss'' kappa', 'Equal judgments beyond chance, given the annotators'' pooled habits.'),
    (12, 'raw_agreement', 'Raw agreement', 'The share of equal judgments; for best patterns, their overlap.'),
    (13, 'exact_agreement', 'Exact agreement', 'How often two annotators chose just the same best patterns.')
) AS measures(place, measure, title, meaning);
