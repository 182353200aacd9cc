-- One row per pair of patterns of a lemma: how likely the two are to be one sense. `pdevdb group` fills it.
CREATE TABLE merge_candidate (
    lemma VARCHAR NOT NULL,
    pattern_a VARCHAR NOT NULL,
    pattern_b VARCHAR NOT NULL,
    probability DOUBLE,  --: That linguists would count them as one sense; NULL if the study says nothing of them.
    reasons VARCHAR NOT NULL,  --: What moves the probability most, in words.
    alternation BOOLEAN NOT NULL,  --: Whether they seem to be one meaning, which one causes and the other undergoes.
    contrast VARCHAR,  --: Why a pattern dictionary would keep both even so, as in detail.pair_contrast.
    unaided_probability DOUBLE  --: The probability without the classifier's confusions.
);

-- One row per pattern: the group of patterns that are one sense with it. `pdevdb group` fills it.
CREATE TABLE pattern_group (
    lemma VARCHAR NOT NULL,
    pattern_id VARCHAR NOT NULL,
    group_id INTEGER NOT NULL,  --: Its group, numbered within the lemma from 1, by each group's commonest pattern.
    merged_into VARCHAR NOT NULL,  --: The pattern that the model would merge it into, or itself. Contrasts stay apart.
    unaided_merged_into VARCHAR NOT NULL  --: The same from unaided_probability, for a fair test of the classifier.
);

-- One row per edit that the groups suggest, in the form that `pdevdb edit apply` takes. The first entry matters most.
CREATE TABLE detail.worklist (
    action VARCHAR NOT NULL,  --: merge; or keep, for an alternation, which a pattern dictionary keeps apart.
    lemma VARCHAR NOT NULL,
    patterns VARCHAR NOT NULL,  --: The patterns, with spaces between them. A merge keeps the first one's id.
    probability DOUBLE NOT NULL,  --: The mean probability that two of them are one sense.
    lines_settled DOUBLE,  --: How many of the study's lines the merge would move into the first pattern, if known.
    percent_settled DOUBLE,  --: The same as a percentage of the lemma's uses, if known.
    meanings VARCHAR,  --: What each pattern means.
    why VARCHAR NOT NULL,  --: The reasons, which `edit apply` records.
    place INTEGER NOT NULL  --: The row's place in the worklist, from 1.
);
