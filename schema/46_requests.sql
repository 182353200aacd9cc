-- One row per worksheet that `sheet` wrote: what one person was asked for one lemma. It is no fact, and has no history.
CREATE TABLE detail.request (
    path VARCHAR NOT NULL,  --: Where the workbook was written.
    lemma VARCHAR NOT NULL,
    round VARCHAR NOT NULL,  --: The round that it was written for.
    annotator VARCHAR NOT NULL,  --: Who was asked.
    task VARCHAR NOT NULL,  --: ratings, tags, changes (what edits have made necessary) or decisions.
    kwic_ids VARCHAR[] NOT NULL,  --: Its KWICs.
    n_patterns INTEGER NOT NULL,  --: The number of patterns that the entry had.
    written_at TIMESTAMP NOT NULL  --: When, in UTC.
);
