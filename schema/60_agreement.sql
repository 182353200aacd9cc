-- One row per task, lemma and measure of agreement between annotators, and the same for the whole study.
-- A task or lemma in which no two annotators judged the same item has no rows.
CREATE TABLE agreement (
    task VARCHAR NOT NULL,  --: What was judged: rating, best (the choice of best patterns) or entailment.
    lemma VARCHAR,  --: The headword; NULL for the whole study.
    measure VARCHAR NOT NULL,  --: The measure, such as alpha_ordinal. The view agreement_measure describes each.
    value DOUBLE,  --: Its value; NULL where it is undefined, as alpha is when all judgments are the same.
    low DOUBLE,  --: The lower end of its 95% interval; NULL with under five KWICs, or if it does not vary between them.
    high DOUBLE,  --: The upper end of its 95% interval.
    n_items INTEGER NOT NULL  --: How many items two or more annotators judged.
);

-- One row per task, pair of annotators who judged the same items, and measure of their agreement in the whole study.
CREATE TABLE annotator_agreement (
    task VARCHAR NOT NULL,  --: What was judged: rating, best (the choice of best patterns) or entailment.
    annotator_a VARCHAR NOT NULL,  --: The first annotator, in natural order.
    annotator_b VARCHAR NOT NULL,  --: The second annotator.
    measure VARCHAR NOT NULL,  --: The measure, such as spearman. The view agreement_measure describes each.
    value DOUBLE,  --: Its value; NULL where it is undefined.
    low DOUBLE,  --: The lower end of its 95% interval; NULL with under five KWICs, or if it does not vary between them.
    high DOUBLE,  --: The upper end of its 95% interval.
    n_items INTEGER NOT NULL  --: How many items both judged.
);
