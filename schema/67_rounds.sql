-- One row per round and figure, for the lemmas that have two rounds or more. The latest round's figures are the lemma's
-- own results, and an earlier round's come from its judgments as they were given. `pdevdb compare` fills it.
CREATE TABLE detail.round_figure (
    lemma VARCHAR NOT NULL,
    round VARCHAR NOT NULL,  --: The round's name.
    measure VARCHAR NOT NULL,  --: The figure. The view detail.round_measure describes each.
    value DOUBLE,  --: Its value; NULL where it is undefined or not known.
    low DOUBLE,  --: The lower end of its 95% interval. For competing_pairs, how many clearly compete.
    high DOUBLE,  --: The upper end of that interval. For competing_pairs, how many are not clearly apart.
    n_kwics INTEGER,
    PRIMARY KEY (lemma, round, measure)
);

-- One row per round and pair of patterns that compete in it, for the lemmas that have two rounds or more.
CREATE TABLE detail.round_rival (
    lemma VARCHAR NOT NULL,
    round VARCHAR NOT NULL,  --: The round's name.
    pattern_a VARCHAR NOT NULL,  --: The first pattern, by its id in that round.
    pattern_b VARCHAR NOT NULL,  --: The second pattern, likewise.
    n_both INTEGER NOT NULL,  --: How many KWICs both fit.
    n_either INTEGER NOT NULL,  --: How many KWICs either fits.
    certainty VARCHAR,  --: How sure it is that they compete: clear, likely or tentative.
    PRIMARY KEY (lemma, round, pattern_a, pattern_b)
);
