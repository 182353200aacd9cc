-- One row per task and named annotator who shares an item with another: how far they agree with the rest.
CREATE TABLE annotator_quality (
    task VARCHAR NOT NULL,  --: What was judged: rating, best (the choice of best patterns) or entailment.
    annotator VARCHAR NOT NULL,
    rank INTEGER,  --: Their place by agreement, from 1 for the highest; NULL if it is undefined.
    agreement DOUBLE,  --: Their agreement with the others: 0 is chance and 1 is perfect. NULL if nothing varies.
    agreement_low DOUBLE,  --: The lower end of its 95% interval; NULL as in agreement.
    agreement_high DOUBLE,  --: The upper end of that interval.
    others DOUBLE,  --: The others' agreement among themselves, in the same lemmas; NULL if no two of them share an item.
    flag VARCHAR,  --: random (little better than chance), constant (always alike) or contrary (far below chance); else NULL.
    n_kwics INTEGER NOT NULL  --: How many KWICs, or for entailment pairs of patterns, they share with another annotator.
);

-- One row per task that a flagged annotator took part in, lemma and measure: agreement without the flagged annotators.
CREATE TABLE detail.agreement_without_flagged (
    task VARCHAR NOT NULL,  --: What was judged: rating, best or entailment.
    lemma VARCHAR,  --: The headword; NULL for the whole study.
    measure VARCHAR NOT NULL,  --: The measure, as in agreement.
    value DOUBLE  --: Its value if everyone with a flag on any task were excluded; NULL where it is undefined.
);

-- One row per lemma in which annotators disagree: whether that is due to a few of them or to the entry.
CREATE TABLE detail.disagreement_cause (
    lemma VARCHAR PRIMARY KEY,
    cause VARCHAR NOT NULL,  --: annotators, entry, or unknown.
    annotators VARCHAR[] NOT NULL,  --: Those whom the lemma was tried without: its flagged annotators, or else its weakest.
    agreement_without DOUBLE  --: The diagnosis's figure for agreement, without them; NULL if too few are left.
);

-- One row per task and two groups of people, or model and the people: how far they agree on the items that they share.
CREATE TABLE detail.group_agreement (
    task VARCHAR NOT NULL,  --: What was judged: rating, best or entailment.
    kind VARCHAR NOT NULL,  --: What `name` names: a group, or a model.
    name VARCHAR NOT NULL,  --: The group, or the model's name as an annotator.
    against VARCHAR NOT NULL,  --: The other group, which may be the same; for a model, people.
    agreement DOUBLE,  --: Their agreement, as in annotator_quality: 0 is chance and 1 is perfect.
    low DOUBLE,  --: The lower end of its 95% interval; NULL as in agreement.
    high DOUBLE,  --: The upper end of that interval.
    one_person DOUBLE,  --: For a model, one person's agreement with the rest on the model's items; NULL if people share none.
    one_person_low DOUBLE,  --: The lower end of its 95% interval.
    one_person_high DOUBLE,  --: The upper end of that interval.
    raw_agreement DOUBLE,  --: For best patterns, the mean overlap of their choices.
    bias DOUBLE,  --: For scores, their judgment less the mean of those that they are set against, on average.
    n_kwics INTEGER NOT NULL  --: How many KWICs, or for entailment pairs of patterns, both sides judged.
);
