-- One row per KWIC that someone tagged, rated or decided: its likeliest pattern, by a model of the annotators.
CREATE TABLE consensus (
    lemma VARCHAR NOT NULL,
    kwic_id VARCHAR NOT NULL,
    pattern_id VARCHAR NOT NULL,  --: The likeliest of the choices made: a pattern, unclassified or not_this_verb.
    probability DOUBLE,  --: The chance that it is right: 1 if decided; NULL if none of the lemma's KWICs has two opinions.
    runner_up VARCHAR,  --: The next likeliest of the choices made; NULL if all agree or the KWIC is decided.
    n_annotators INTEGER NOT NULL,  --: How many annotators judged the KWIC.
    n_votes INTEGER NOT NULL,  --: How many of them chose this pattern.
    basis VARCHAR NOT NULL  --: adjudication; choices; or ratings, the highest of which stand in where a lemma has no choices.
);
