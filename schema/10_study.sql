-- One row: the format of this file. pdevdb migrates an older one and refuses a newer one.
CREATE TABLE pdevdb_format (
    version INTEGER NOT NULL,  --: The number of the last migration applied.
    views_checksum BIGINT NOT NULL,  --: A checksum of the tables' and views' definitions. They are renewed if it differs.
    views VARCHAR[] NOT NULL,  --: The views and macros that belong to pdevdb. Any other is the user's.
    tables VARCHAR[] NOT NULL  --: The tables that belong to pdevdb. Any other is the user's.
);

-- One row: what holds for the whole study.
CREATE TABLE study (
    language VARCHAR NOT NULL DEFAULT 'en',  --: The language of the dictionary and KWICs, as an ISO 639 code.
    scale_min DOUBLE,  --: The lowest rating on the scale; NULL until a scale is declared.
    scale_max DOUBLE,  --: The highest rating on the scale.
    made_up BOOLEAN NOT NULL DEFAULT false,  --: Whether any of the data is invented, as the demo's is.
    CHECK (scale_min < scale_max)
);

-- One row per stage that has run: what its result was made from, and whether it still holds.
CREATE TABLE result (
    stage VARCHAR PRIMARY KEY,  --: The stage's name.
    stale BOOLEAN NOT NULL,  --: True once an input has changed. The rows made from it are gone until it runs again.
    note VARCHAR,  --: What the stage had to tell the user, such as why it gave no rows.
    settings VARCHAR NOT NULL,  --: The options it ran with, as JSON. They are used again until others are given.
    seed BIGINT,  --: Its random seed, if it uses one.
    outputs VARCHAR[] NOT NULL,  --: The tables, or rows of tables, that it fills.
    fingerprints MAP(VARCHAR, VARCHAR) NOT NULL,  --: A digest of each input and output when it ran.
    versions MAP(VARCHAR, VARCHAR) NOT NULL,  --: The versions of pdevdb and the libraries in use.
    computed_at TIMESTAMP NOT NULL,  --: When it ran, in UTC.
    by_lemma BOOLEAN NOT NULL DEFAULT false  --: Whether each lemma's rows go stale alone. See detail.result_lemma.
);

-- One row per lemma and stage that works lemma by lemma: what that lemma's result was made from.
CREATE TABLE detail.result_lemma (
    stage VARCHAR NOT NULL,  --: The stage's name.
    lemma VARCHAR NOT NULL,
    fingerprint HUGEINT  --: A digest of its inputs and outputs for the lemma. NULL if its rows were removed as stale.
);

-- One row per part of a table and lemma: a cache that spares rows which have not changed a new MD5 digest.
CREATE TABLE detail.digest (
    part VARCHAR NOT NULL,  --: A table, with some of its columns or rows.
    lemma VARCHAR NOT NULL,  --: The lemma whose rows these are; empty for rows that belong to no lemma.
    quick HUGEINT NOT NULL,  --: DuckDB's own hash of the rows, which differs from version to version.
    lasting HUGEINT NOT NULL  --: The sum of the rows' MD5 digests, which is the same in every version.
);
