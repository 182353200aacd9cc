-- One row: the thresholds that the diagnosis used. Set them with the options of `pdevdb diagnose`.
CREATE TABLE detail.threshold (
    fit DOUBLE NOT NULL,  --: A pattern fits a KWIC from this appropriateness up.
    min_kwics INTEGER NOT NULL,  --: How many KWICs conditional rivalry needs, and how many a competing pair must share.
    competing_share DOUBLE NOT NULL,  --: A pair competes if both fit this share of the KWICs that either fits.
    cover DOUBLE NOT NULL,  --: A KWIC is uncovered if its best appropriateness is under this.
    uncaptured_share DOUBLE NOT NULL,  --: A lemma is uncaptured from this share of uncovered KWICs up.
    min_agreement DOUBLE NOT NULL,  --: Annotators disagree if their corrected best-pattern agreement is under this.
    ample_agreement DOUBLE NOT NULL,  --: They never disagree if their raw agreement is this or more.
    min_gain DOUBLE NOT NULL  --: The gain in corrected agreement which makes a merge worth making.
);

-- One row per pair of patterns rated on the same KWICs: whether and how the two compete.
CREATE TABLE rival_pair (
    lemma VARCHAR NOT NULL,
    pattern_a VARCHAR NOT NULL,
    pattern_b VARCHAR NOT NULL,
    conditional_rivalry DOUBLE,  --: Mean rivalry on the KWICs that either fits; NULL if there are too few. Rank by it.
    mean_rivalry DOUBLE NOT NULL,  --: Mean rivalry on all KWICs.
    n_kwics INTEGER NOT NULL,
    n_both INTEGER NOT NULL,  --: How many KWICs both fit.
    n_only_a INTEGER NOT NULL,  --: How many KWICs the first fits and the second does not.
    n_only_b INTEGER NOT NULL,  --: How many KWICs the second fits and the first does not.
    competing BOOLEAN NOT NULL,  --: Whether they share enough KWICs to count as competing.
    certainty VARCHAR,  --: How sure that is: clear, likely or tentative. NULL if they share no KWIC.
    relation VARCHAR NOT NULL,  --: duplicate, catch-all, overlap or distinct.
    catch_all VARCHAR  --: The pattern that fits nearly all the other's KWICs and more besides, if one does.
);

-- One row per KWIC that was rated, or tagged in a lemma without ratings: whether any pattern covers it.
CREATE TABLE detail.kwic_coverage (
    lemma VARCHAR NOT NULL,
    kwic_id VARCHAR NOT NULL,
    nearest_pattern VARCHAR,  --: The pattern with the highest appropriateness; NULL without ratings.
    appropriateness DOUBLE,  --: That pattern's appropriateness.
    n_rated_patterns INTEGER NOT NULL,  --: How many patterns were rated on it.
    uncovered BOOLEAN NOT NULL  --: Whether that appropriateness is too low or, without ratings, most found no pattern.
);

-- One row per pattern that was rated: how many KWICs it fits.
CREATE TABLE detail.pattern_fit (
    lemma VARCHAR NOT NULL,
    pattern_id VARCHAR NOT NULL,
    n_kwics INTEGER NOT NULL,
    n_fits INTEGER NOT NULL,  --: How many of them it fits.
    max_appropriateness DOUBLE NOT NULL  --: Its appropriateness on the KWIC that it describes best.
);

-- One row per lemma with ratings or tags: its problems. The view verdict says the same in words.
CREATE TABLE diagnosis (
    lemma VARCHAR NOT NULL,
    n_patterns INTEGER NOT NULL,  --: How many patterns it has.
    n_kwics INTEGER NOT NULL,
    n_competing_pairs INTEGER,  --: How many of its pairs compete; NULL without ratings.
    top_rivalry DOUBLE,  --: The highest conditional rivalry of its pairs.
    n_uncovered INTEGER NOT NULL,  --: How many of its KWICs no pattern covers.
    agreement DOUBLE,  --: Its corrected best-pattern agreement; NULL where that is undefined.
    competing BOOLEAN,  --: Whether it has competing patterns; NULL without ratings.
    competing_certainty VARCHAR,  --: How sure that answer is: clear, likely or tentative.
    uncaptured BOOLEAN,  --: Whether too many of its KWICs are uncovered.
    uncaptured_certainty VARCHAR,  --: How sure that answer is: clear, likely or tentative.
    disagree BOOLEAN,  --: Whether annotators disagree on the best pattern; NULL without an agreement.
    disagree_certainty VARCHAR  --: How sure that answer is: clear, likely or tentative.
);

-- One row per merge that was tried: each competing pair, each larger group whose patterns all compete with one another
-- and, in a lemma without ratings, the three pairs that annotators confuse most.
CREATE TABLE merge_gain (
    lemma VARCHAR NOT NULL,
    patterns VARCHAR[] NOT NULL,  --: The patterns to merge, in natural order.
    basis VARCHAR,  --: choices; or ratings, where each annotator's highest-rated patterns stand in for their choice.
    n_kwics INTEGER NOT NULL,
    raw_before DOUBLE,  --: Raw best-pattern agreement as it is.
    raw_after DOUBLE,  --: Raw agreement after the merge. Nearly any merge raises it.
    agreement_before DOUBLE,  --: Chance-corrected best-pattern agreement as it is.
    agreement_after DOUBLE,  --: The same after the merge; NULL if all choices would then be the same.
    gain DOUBLE,  --: The change in chance-corrected agreement.
    low DOUBLE,  --: The lower end of the gain's 95% bootstrap interval; NULL with under five KWICs.
    high DOUBLE,  --: The upper end of that interval.
    competing BOOLEAN,  --: Whether every two of the patterns compete; NULL without ratings.
    worth_making BOOLEAN NOT NULL,  --: Whether they compete, the gain is large enough and its interval is above zero.
    advice VARCHAR NOT NULL,  --: The same in words, with the reason.
    caution VARCHAR  --: How the patterns differ in syntax, if they do.
);
