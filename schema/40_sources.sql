-- One row per version of a file that was loaded.
CREATE TABLE source (
    path VARCHAR NOT NULL,  --: Where the file was.
    checksum VARCHAR NOT NULL,  --: The SHA-256 of its bytes.
    kind VARCHAR,  --: What it was read as; NULL if it held no data.
    n_rows BIGINT NOT NULL,  --: How many rows or entries it had.
    n_faults BIGINT NOT NULL,  --: How many faults --skip-invalid passed over.
    options VARCHAR[] NOT NULL,  --: The options that it was read with.
    loaded_at TIMESTAMP NOT NULL,  --: When it was loaded, in UTC.
    source_id INTEGER,  --: Its number in detail.source_row.
    relative_path VARCHAR,  --: Where it was, seen from the study's file, so that both can be moved together.
    revision INTEGER NOT NULL DEFAULT 0,  --: The last revision once it was loaded. Undoing that forgets the file.
    replaced_in INTEGER,  --: The last revision once a newer version was loaded; NULL for the newest.
    is_traced BOOLEAN NOT NULL DEFAULT false  --: Whether its rows are known. They are not if pdevdb 0.2 loaded it.
);

-- One row per version of a file and lemma in it: what its judgments and pattern ids refer to.
CREATE TABLE detail.source_lemma (
    source_id INTEGER NOT NULL,  --: The file's number in source.
    lemma VARCHAR NOT NULL,
    round VARCHAR,  --: The round of its judgments; NULL if it has none.
    version INTEGER NOT NULL,  --: The version of the entry whose pattern ids it uses.
    stated_round VARCHAR  --: The round that the file itself names, as a workbook does.
);

-- One row per fact as a file gave it. Where a file gave just the rows that a table has for one lemma and annotator,
-- they are only counted, until the first of them changes.
CREATE TABLE detail.source_row (
    source_id INTEGER NOT NULL,  --: The file's number in source; 0 for all that pdevdb 0.2 loaded.
    table_name VARCHAR NOT NULL,  --: The table of the fact.
    lemma VARCHAR,
    kwic_id VARCHAR,
    pattern_id VARCHAR,  --: The pattern, or the first of a pair, by the file's id.
    pattern_b VARCHAR,
    annotator VARCHAR,
    cells VARCHAR,  --: The fact's other columns, as JSON; NULL for rows that are only counted.
    n_rows INTEGER  --: The number of rows that are only counted.
);
