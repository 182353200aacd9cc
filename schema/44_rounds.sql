-- One row per lemma and round of judging. The tables rating and best_pattern hold each lemma's latest round.
CREATE TABLE round (
    lemma VARCHAR NOT NULL,
    round VARCHAR NOT NULL CHECK (round <> ''),  --: The round's name. A first round that was given none is 1.
    position INTEGER NOT NULL,  --: Its place among the lemma's rounds: by number, or else as they were loaded.
    is_latest BOOLEAN NOT NULL  --: Whether the lemma's results come from it.
);

-- One row per pattern of each earlier version of an entry. A version ends when the entry is edited or a round starts.
CREATE TABLE detail.wording (
    lemma VARCHAR NOT NULL,
    version INTEGER NOT NULL,  --: The entry's version, from 1. One below 1 is known only from a workbook's headings.
    pattern_id VARCHAR NOT NULL,  --: The id that the pattern had then.
    definition VARCHAR,  --: Its definition then.
    implicature VARCHAR,  --: Its implicature then.
    lineage VARCHAR NOT NULL,  --: A name that stays with a pattern when it is reworded or renumbered, but not merged.
    pattern_now VARCHAR,  --: The pattern that it has become; NULL if it was retired.
    revision INTEGER  --: The revision that ended the version.
);

-- One row per rating of an earlier round or an earlier version of its entry, as its annotator gave it.
CREATE TABLE detail.given_rating (
    lemma VARCHAR NOT NULL,
    round VARCHAR NOT NULL,  --: The round's name.
    version INTEGER NOT NULL,  --: The version of the entry that the annotator saw, in detail.wording.
    kwic_id VARCHAR NOT NULL,
    pattern_id VARCHAR NOT NULL,  --: The pattern, by its id in that version.
    annotator VARCHAR NOT NULL,
    score DOUBLE NOT NULL  --: The rating as given, on the study's scale.
);

-- One row per best pattern of an earlier round or an earlier version of its entry, as its annotator chose it.
CREATE TABLE detail.given_best_pattern (
    lemma VARCHAR NOT NULL,
    round VARCHAR NOT NULL,  --: The round's name.
    version INTEGER NOT NULL,  --: The version of the entry that the annotator saw, in detail.wording.
    kwic_id VARCHAR NOT NULL,
    annotator VARCHAR NOT NULL,
    pattern_id VARCHAR NOT NULL,  --: The pattern, by its id in that version; or unclassified, or not_this_verb.
    exploitation VARCHAR  --: How the KWIC departs from the pattern, as in best_pattern.
);

-- One row per other cell, such as a comment, that an annotator filled in for a KWIC in an earlier round.
CREATE TABLE detail.given_extra_value (
    lemma VARCHAR NOT NULL,
    round VARCHAR NOT NULL,  --: The round's name.
    kwic_id VARCHAR NOT NULL,
    pattern_id VARCHAR,  --: The pattern, by its id in that round, if the cell is about one.
    pattern_b VARCHAR,
    annotator VARCHAR NOT NULL,
    name VARCHAR NOT NULL,  --: The column's header.
    value VARCHAR NOT NULL  --: The cell, as text.
);
