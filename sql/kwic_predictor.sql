-- One row per KWIC with features: a person's value where there is one, and otherwise the parser's.
CREATE VIEW detail.kwic_predictor AS
SELECT
    lemma,
    kwic_id,
    coalesce(person.finite, parser.finite) AS finite,  --: Whether the target verb is finite.
    coalesce(person.opacity, parser.opacity) AS opacity,  --: What is opaque: none, subject, object or arguments.
    person.finite IS NULL AND parser.finite IS NOT NULL AS finite_is_automatic,  --: Whether a parser gave finite.
    person.opacity IS NULL AND parser.opacity IS NOT NULL AS opacity_is_automatic  --: Whether a parser gave opacity.
FROM kwic_feature AS person
FULL JOIN detail.automatic_feature AS parser USING (lemma, kwic_id);
