-- One row per figure by which rounds are compared.
CREATE VIEW detail.round_measure AS
SELECT
    place,  --: Its place when figures are listed.
    measure,  --: Its name in detail.round_figure.
    title  --: What it is, in words.
FROM (VALUES
    (1, 'best_agreement', 'Agreement on best patterns'),
    (2, 'rating_agreement', 'Agreement on ratings'),
    (3, 'raw_agreement', 'Raw agreement on best patterns'),
    (4, 'competing_pairs', 'Competing pairs'),
    (5, 'percent_uncovered', 'Uncovered KWICs (%)')
) AS measures(place, measure, title);
