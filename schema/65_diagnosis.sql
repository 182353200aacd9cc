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
    conditional_rivalry DOUBLE,  --: Mean rivalry on the KWICs that either fits; NULL if too few, or not known. Rank by it.
    mean_rivalry DOUBLE NOT NULL,  --: Mean rivalry on all KWICs.
    n_kwics INTEGER NOT NULL,
    n_both INTEGER NOT NULL,  --: How many KWICs both fit.
    n_only_a INTEGER NOT NULL,  --: How many KWICs the first fits and the second does not.
    n_only_b INTEGER NOT NULL,  --: How many KWICs the second fits and the first does not.
    competing BOOLEAN,  --: Whether they share enough KWICs to count as competing; NULL if that hangs on missing ratings.
    certainty VARCHAR,  --: How sure that is: clear, likely or tentative. NULL if they share no KWIC, or it is not known.
    relation VARCHAR NOT NULL,  --: duplicate, catch-all, overlap, distinct, or not known.
    catch_all VARCHAR,  --: The pattern that fits nearly all the other's KWICs and more besides, if one does.
    n_half_rated INTEGER,  --: On how many further KWICs one fits and nobody rated the other.
    errors DOUBLE,  --: How many standard errors their share of KWICs lies above the threshold.
    annotator_share DOUBLE  --: The part of that share's variance which comes from the choice of annotators.
);

-- One row per lemma with ratings or tags: who judged it, and whether its ratings have gaps.
CREATE TABLE detail.panel (
    lemma VARCHAR NOT NULL,
    n_raters INTEGER NOT NULL,  --: How many annotators rated its patterns.
    n_choosers INTEGER NOT NULL,  --: How many chose best patterns or tagged KWICs.
    anonymous BOOLEAN NOT NULL,  --: Whether any of them has no name.
    has_gaps BOOLEAN NOT NULL,  --: Whether someone rated a KWIC for only some of the rated patterns.
    lists_only_high BOOLEAN NOT NULL,  --: Whether it has gaps, and under 5% of its ratings are in the scale's lowest tenth.
    doubtful_labels VARCHAR[] NOT NULL  --: Its patterns that may only mean that no pattern fits.
);

-- One row per lemma and question about it as a whole: the answer, and its evidence.
CREATE TABLE detail.finding (
    lemma VARCHAR NOT NULL,
    question VARCHAR NOT NULL,  --: uncaptured or disagree.
    task VARCHAR,  --: For disagree, which judgments decide: best or rating.
    answer BOOLEAN,  --: Whether the lemma has that problem; NULL if the ratings are too few to say.
    certainty VARCHAR,  --: How sure that is: clear, likely or tentative.
    n_annotators INTEGER NOT NULL,  --: How many annotators it rests on.
    errors DOUBLE,  --: How many standard errors the evidence lies past the threshold; above 0 for a problem.
    annotator_share DOUBLE  --: The part of its variance which comes from the choice of annotators.
);

-- One row per KWIC that was rated, or tagged in a lemma without ratings: whether any pattern covers it.
CREATE TABLE detail.kwic_coverage (
    lemma VARCHAR NOT NULL,
    kwic_id VARCHAR NOT NULL,
    nearest_pattern VARCHAR,  --: The pattern with the highest appropriateness; NULL without ratings.
    appropriateness DOUBLE,  --: That pattern's appropriateness.
    n_rated_patterns INTEGER NOT NULL,  --: How many patterns were rated on it.
    uncovered BOOLEAN  --: Whether no pattern covers it; NULL if one that nobody rated on it might.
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
    n_competing_pairs INTEGER,  --: How many of its pairs compete; NULL if none is known to, and some may.
    top_rivalry DOUBLE,  --: The highest conditional rivalry of its pairs.
    n_uncovered INTEGER NOT NULL,  --: How many of its KWICs no pattern covers.
    agreement DOUBLE,  --: Its corrected best-pattern agreement; NULL where that is undefined.
    competing BOOLEAN,  --: Whether it has competing patterns; NULL if that is not known.
    competing_certainty VARCHAR,  --: How sure that answer is: clear, likely or tentative.
    uncaptured BOOLEAN,  --: Whether too many of its KWICs are uncovered; NULL if that is not known.
    uncaptured_certainty VARCHAR,  --: How sure that answer is: clear, likely or tentative.
    disagree BOOLEAN,  --: Whether annotators disagree; NULL without an agreement, or with too few ratings for one.
    disagree_certainty VARCHAR,  --: How sure that answer is: clear, likely or tentative.
    disagree_task VARCHAR,  --: Which judgments gave that answer: best or, without best patterns, rating.
    agreement_measured BOOLEAN,  --: Whether any two annotators judged the same item.
    rating_agreement DOUBLE,  --: Ordinal alpha of its ratings.
    within_agreement DOUBLE,  --: Agreement of its ratings, with chance reckoned within each pattern.
    ignores_kwics BOOLEAN,  --: Whether that is so low that the ratings say nothing about single KWICs.
    n_maybe_uncovered INTEGER,  --: How many KWICs no rated pattern covers, while some pattern was not rated on them.
    n_unrated_patterns INTEGER,  --: How many of its patterns are not yet rated; NULL without ratings.
    n_unknown_pairs INTEGER  --: How many of its pairs may or may not compete, for want of ratings; NULL without any.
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
    low DOUBLE,  --: The lower end of the gain's 95% interval, over KWICs and annotators; NULL with under five KWICs.
    high DOUBLE,  --: The upper end of that interval.
    competing BOOLEAN,  --: Whether every two of the patterns compete; NULL if that is not known.
    worth_making BOOLEAN NOT NULL,  --: Whether they compete, annotators would clearly agree more, and nothing bars it.
    advice VARCHAR NOT NULL,  --: The same in words, with the reason.
    caution VARCHAR,  --: How the patterns differ in syntax, if they do.
    promising BOOLEAN,  --: Whether annotators would clearly agree more, but no ratings show if the patterns compete.
    covers_annotators BOOLEAN  --: Whether the interval covers the choice of annotators: it takes three with names.
);
